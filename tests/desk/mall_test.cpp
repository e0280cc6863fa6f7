#include "gui/widgets/language/tr.h"
#include "tests/desk/workplace.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"

#include <QCheckBox>

namespace counterfoil::test {

/// A merchant's terms, a shared order's timeline, and a refund by staff.
class MallTest : public QObject {
    Q_OBJECT

    Workplace at_{{"admin", "clerk"}};
    Checkout checkout_{at_.book, at_.server};
    TestMerchant mall_{at_.book, at_.server};
    TestMerchant tea_{at_.book, at_.server};
    const QString channel_ = gui::qtext(checkout_.name);

    static QDialog& formFor(Seat& desk, const QString& verb) {
        click(*desk, verb);
        return dialog(verb);
    }

private slots:
    void anAdminSetsTermsAndDisablesAChannel() {
        Seat desk(at_.server.url(), "admin");
        desk->go({"merchants", {{"merchant", mall_.merchantCode()}}});
        list(*desk, "merchants", 1);
        const auto term = [&](const char* name) {
            return at_.book.report("merchants", {"--merchant", mall_.merchantCode()}).at(0).at(name);
        };
        QDialog& narrower = formFor(desk, "Set terms for orders");
        fill(narrower, "channels", channel_);
        submit(narrower);
        QCOMPARE(stringOf(term("channels")), checkout_.name);

        await([&] { return !desk->api().busy(); }, "the list");
        QDialog& wider = formFor(desk, "Set terms for orders");
        find<QLineEdit>(wider, "channels").clear();
        find<QCheckBox>(wider, "may_split").setChecked(true);
        submit(wider);
        QCOMPARE(stringOf(term("may_split")), "no");
        approveNewest(desk, at_.book.folder());
        QCOMPARE(stringOf(term("may_split")), "yes");
        QCOMPARE(stringOf(term("channels")), "");

        desk->go({"channels"});
        gui::TableView& channels = list(*desk, "channels", 1);
        submit(formFor(desk, "Disable the channel"));
        await([&] { return cell(channels, 0, "state") == "Disabled"; }, "the channel's state");
        submit(formFor(desk, "Enable the channel"));
        approveNewest(desk, at_.book.folder());
        QCOMPARE(cell(list(*desk, "channels", 1), 0, "state"), "Active");
    }

    void aClerkRefundsASharedOrderAndFollowsItsShare() {
        json::array splits;
        splits.push_back({{"merchant", tea_.merchantCode()}, {"amount", 6000}});
        checkout_.pay(mall_.mustPost(orderOf("cart", 10'000, {{"splits", splits}})), "T1");
        tea_.mustPost(payoutOf("all", 6000));

        Seat desk(at_.server.url(), "clerk");
        desk->go({"orders", {{"merchant", mall_.merchantCode()}}});
        list(*desk, "order-timeline", 3);
        QDialog& form = formFor(desk, "Refund the order");
        fill(form, "amount", "25");
        fill(form, "splits", gui::qtext(tea_.merchantCode()));
        fill(form, "reference", "case-1");
        fill(form, "memo", "Never came");
        submit(form);
        approveNewest(desk, at_.book.folder());
        QCOMPARE(tea_.balanceOf("balance"), -2500);

        gui::TableView& timeline = list(*desk, "order-timeline", 5);
        QCOMPARE(cell(timeline, 4, "kind"), "Share returned");
        QVERIFY(cell(timeline, 4, "detail").startsWith("Its part of a refund of order cart"));
        openRow(timeline, 4);
        click(*desk, "Share of: Order  cart");
        see(*desk, "Shares: " + gui::qtext(tea_.merchantCode()) + " 60.00 CNY");
    }
};

COUNTERFOIL_SUITE(MallTest)

} // namespace counterfoil::test

#include "mall_test.moc"
