#include "gui/widgets/forms/pickers.h"
#include "gui/widgets/language/tr.h"
#include "tests/desk/workplace.h"
#include "tests/runner/suite.h"

#include <QCompleter>
#include <QMenu>
#include <QMenuBar>

namespace counterfoil::test {

/// Naming things, finding them by their names, and a merchant's page.
class NamingTest : public QObject {
    Q_OBJECT

    Workplace at_{{"admin"}};
    TestMerchant shop_{at_.book, at_.server, {"--name", "青禾茶舍", "--fee-bps", "60"}};
    const QString code_ = gui::qtext(shop_.merchantCode());
    std::optional<Seat> seat_;

    gui::Window& window() { return **seat_; }

private slots:
    void initTestCase() {
        shop_.mustPost(transferOf("T-1", "funding", "balance", 12'300));
        seat_.emplace(at_.server.url(), "admin");
    }

    void cleanupTestCase() { seat_.reset(); }

    void namesAnAccountAndTakesTheNameAway() {
        window().go({"accounts", {{"merchant", shop_.merchantCode()}, {"account", "balance"}}});
        gui::TableView& accounts = list(window(), "accounts", 1);
        QCOMPARE(cell(accounts, 0, "merchant"), "青禾茶舍 (" + code_ + ')');
        for (const auto& [typed, shown] :
             {std::pair("<b>货款</b>", "<b>货款</b> (balance)"), {"", "Merchant's balance (balance)"}}) {
            click(window(), "Set the name");
            QDialog& form = dialog("Set the name");
            find<QLineEdit>(form, "name").setText(typed);
            submit(form);
            await([&, wanted = shown] { return cell(accounts, 0, "account") == wanted; }, shown);
        }
    }

    void namesTheCompany() {
        for (QAction* action : window().menuBar()->findChildren<QAction*>()) {
            if (action->text().startsWith("Name the company")) {
                action->trigger();
            }
        }
        QDialog& form = dialog("Name the company");
        fill(form, "name", "Spruce Ltd");
        submit(form);
        await([&] { return window().windowTitle() == "Spruce Ltd — Counterfoil"; }, "the title");
    }

    void picksAnAccountFromTheList() {
        window().go({"vouchers"});
        fill(window(), "account", "payable");
        auto& picker = find<QLineEdit>(window(), "account");
        QAbstractItemView* offered = picker.completer()->popup();
        await([&] { return offered->isVisible() && !window().api().busy(); }, "the choices");
        QCOMPARE(offered->model()->index(0, 0).data().toString(), "2241  Payouts payable (payouts_payable)");
        QTest::keyClick(offered, Qt::Key_Down);
        QTest::keyClick(offered, Qt::Key_Return);
        QCOMPARE(picker.text(), "payouts_payable");
    }

    void turnsWhatCanMeanOnlyOneAccountIntoItsCode() {
        for (const auto& [typed, code] : {std::pair("1002", "bank"), {"手续费收入", "fees"}, {"2241", "2241"}}) {
            gui::AccountInput picker(window());
            picker.enter(typed);
            await([&] { return !window().api().busy(); }, "the answer");
            await([&, wanted = code] { return picker.text() == wanted; }, code);
        }
        gui::AccountInput picker(window());
        picker.enter("应付");
        await([&] { return !window().api().busy(); }, "the answer");
        QVERIFY_THROWS_EXCEPTION(gui::BadInput, picker.value());
    }

    void aRowLeadsToItsMerchant() {
        const auto opening = at_.book.scratch("opening.csv");
        writeFile(opening, "merchant,account,balance\n" + shop_.merchantCode() + ",deposit,50.00\n");
        at_.book.must({"import", "opening-balances", opening});
        shop_.mustPost(json::object{{"order_no", "W-1"}, {"kind", "payout"}, {"amount", 100}});
        window().go({"vouchers", {{"search", "T-1"}}});
        QTest::keyClick(&list(window(), "vouchers", 1), Qt::Key_G, Qt::ControlModifier);
        QWidget& page = find(window(), "merchant-page");
        see(page, "0.60%");
        see(page, "49.00 CNY");
        QCOMPARE(cell(list(page, "vouchers-of-merchant", 3), 0, "order_no"), "W-1");
        click(page, "Payouts to confirm: 1");
        QCOMPARE(window().place().page, "payouts");
    }

    void aNarrowWindowHasAMenuForItsSidebar() {
        window().resize(683, 660);
        QMenu* screens = find<QPushButton>(window(), "screens").menu();
        QCOMPARE(window().width(), 683);
        QVERIFY(shown<QWidget>(window(), "sidebar") == nullptr);
        emit screens->aboutToShow();
        screens->actions().front()->trigger();
        QCOMPARE(window().place().page, "overview");
    }
};

COUNTERFOIL_SUITE(NamingTest)

} // namespace counterfoil::test

#include "naming_test.moc"
