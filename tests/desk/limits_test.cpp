#include "core/values/month.h"
#include "tests/desk/workplace.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"

namespace counterfoil::test {

/// What the desk shows of a merchant's money, and of the limits on it.
class LimitsTest : public QObject {
    Q_OBJECT

    /// Of a month that has ended in every time zone.
    const std::string firstDay_ = formatDate(firstDayOf(monthOf(Zone().dateOf(now())) - std::chrono::months(2)));
    Workplace at_{{"approver"}, {"--start", firstDay_}};
    TestMerchant shop_{at_.book, at_.server};
    Checkout checkout_{at_.book, at_.server};

private slots:
    void initTestCase() {
        useFreshSettings(at_.book.scratch("settings"));
        shop_.openAccount("reserve");
        checkout_.pay(shop_.mustPost(orderOf("O1", 40'000)), "T1");
        checkout_.pay(shop_.mustPost(orderOf("O2", 201'518, {{"account", "reserve"}})), "T2");
        shop_.mustPost(transferOf("T", "funding", "balance", 12'722'300));
        at_.book.must({"account", "freeze", "reserve", "--merchant", shop_.merchantCode()});
    }

    void theMerchantsListSaysWhatIsOwedAndWhatMayBePaidOut() {
        Seat desk(at_.server.url(), "approver");
        desk->go({"merchants"});
        gui::TableView& merchants = list(*desk, "merchants", 1);
        QCOMPARE(cell(merchants, 0, "owed"), "2,415.18");
        QCOMPARE(cell(merchants, 0, "may_pay_out"), "400.00");
    }

    void aPayoutSaysWhyItWaits() {
        shop_.mustPost(payoutOf("P", 100));
        at_.book.must({"merchant", "freeze", shop_.merchantCode()});
        Seat desk(at_.server.url(), "approver");
        desk->go({"payouts"});
        QCOMPARE(cell(list(*desk, "payouts", 1), 0, "obstacle"), "Merchant frozen");
        at_.book.must({"merchant", "unfreeze", shop_.merchantCode()});
    }

    void aMonthListsItsDaysPastALimit() {
        at_.book.must({"account", "add", "tab", "--merchant", shop_.merchantCode(), "--overdraft", "6000"});
        shop_.mustPost(with(transferOf("S", "tab", "funding", 6000), {{"date", firstDay_}}));
        at_.book.must({"account", "set", "tab", "--merchant", shop_.merchantCode(), "--overdraft", "0"});
        Seat desk(at_.server.url(), "approver");
        desk->go({"periods"});
        gui::TableView& overdrawn = list(*desk, "overdrawn", 1);
        QCOMPARE(cell(overdrawn, 0, "account"), "tab");
        QCOMPARE(cell(overdrawn, 0, "available"), "Dr 60.00");
        click(*desk, "Times past a limit");
        QCOMPARE(cell(list(*desk, "account-statement-report", 1), 0, "order_no"), "S");
    }
};

COUNTERFOIL_SUITE(LimitsTest)

} // namespace counterfoil::test

#include "limits_test.moc"
