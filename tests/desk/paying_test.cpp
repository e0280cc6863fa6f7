#include "tests/desk/demo_book.h"
#include "tests/runner/suite.h"

#include <QApplication>
#include <QListWidget>
#include <QTabBar>

namespace counterfoil::test {
namespace {

/// Counts each press of a mouse button, on any window but that for signing in, where people press Enter.
class ClickCounter : public QObject {
public:
    ClickCounter() { QApplication::instance()->installEventFilter(this); }

    int clicks = 0;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        // What a widget passes on to its parent is not spontaneous.
        if (event->type() == QEvent::MouseButtonPress && event->spontaneous()) {
            const auto* button = qobject_cast<QPushButton*>(watched);
            clicks += button != nullptr && button->text() == "Sign in" ? 0 : 1;
        }
        return false;
    }
};

} // namespace

/// Paying the demo's merchants.
class PayingTest : public QObject {
    Q_OBJECT

    DemoBook demo_;

    static void openSection(Seat& desk, const QString& title) {
        auto& sidebar = find<QListWidget>(*desk, "sidebar");
        QListWidgetItem* line = sidebar.findItems(title, Qt::MatchStartsWith).at(0);
        sidebar.scrollToItem(line);
        QTest::mouseClick(sidebar.viewport(), Qt::LeftButton, {}, sidebar.visualItemRect(line).center());
    }

    static QDialog& start(Seat& desk, const QString& verb) {
        desk->activateWindow();
        click(*desk, verb);
        return dialog(verb);
    }

    /// The demo has no run, so the suite `screens` does not see these.
    static void picture(QWidget& window, const char* name) {
        if (const QString folder = qEnvironmentVariable("DESK_SCREENSHOTS"); !folder.isEmpty()) {
            window.grab().save(folder + '/' + name + ".png");
        }
    }

    void approveTheNewest(const QString& shown) {
        Seat approver = demo_.seat("approver");
        openSection(approver, "Approvals");
        see(*approver, shown);
        picture(*approver, qPrintable("approving " + QString(shown).remove('*')));
        submit(start(approver, "Approve"));
    }

private slots:
    void twoPeoplePayAndReconcileAWeekInUnderTwentyClicks() {
        ClickCounter counter;
        Seat clerk = demo_.seat("clerk");
        openSection(clerk, "Payouts");
        QDialog& gathering = start(clerk, "Gather a run");
        see(gathering, "Number of payouts | 200");
        list(gathering, "new_payees", 2);
        submit(gathering);
        approveTheNewest("200 payouts");

        auto& tabs = *clerk->findChild<QTabBar*>();
        QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(1).center());
        list(*clerk, "payout-runs", 1);
        click(start(clerk, "Save the file"), "Save as");
        saveTo(demo_.scratch("run.xml"));
        // The test types into file dialogs, where a person presses Save, or opens one and picks a file.
        counter.clicks += 1;
        see(*clerk, "Saved as");
        QCOMPARE(QByteArray::fromStdString(readFile(demo_.scratch("run.xml"))).count("<EndToEndId>"), 200);

        openSection(clerk, "Bank");
        QDialog& statement = start(clerk, "Import a statement");
        fill(statement, "file", (demo_.scratch("demo") / "bank-statement.xml").c_str());
        counter.clicks += 2;
        submit(statement);
        QDialog& imported = dialog("Import a statement");
        see(imported, ": 200.");
        click(imported, "Close");
        approveTheNewest("Book a bank statement");
        QCOMPARE(counter.clicks, 19);

        clerk->go({"payout-runs"});
        await([&] { return cell(list(*clerk, "payout-runs", 1), 0, "state") == "Done"; }, "the run's end");
        clerk->go({"payouts", {{"state", "requested"}}});
        QCOMPARE(list(*clerk, "payouts", 1).rows().record(0)->key("merchant"), "teahouse");
        clerk->go({"bank-lines", {{"state", "unmatched"}}});
        // What is left are the bank's own charges.
        auto& left = find<gui::TableView>(*clerk, "bank-lines").rows();
        await([&] { return !left.loading() && left.rowCount() > 0 && left.rowCount() < 200; }, "the lines");
        for (int row = 0; row < left.rowCount(); ++row) {
            QVERIFY(!left.record(row)->key("reference").starts_with("PO"));
        }
    }

    void saysWhenAFileWasSavedBefore() {
        Seat clerk = demo_.seat("clerk");
        clerk->go({"payout-runs"});
        list(*clerk, "payout-runs", 1);
        list(*clerk, "run-payouts", 200);
        clerk->resize(683, 660);
        picture(*clerk, "payout-run");
        QVERIFY(clerk->centralWidget()->minimumSizeHint().height() < 600);
        QDialog& form = start(clerk, "Save the file");
        see(form, "saved this file before");
        picture(form, "payout-run-file");
        click(form, "Save it again");
        saveTo(demo_.scratch("again.xml"));
        QVERIFY(readFile(demo_.scratch("again.xml")) == readFile(demo_.scratch("run.xml")));
    }

    void proposesAPayeeAndASheet() {
        Seat clerk = demo_.seat("clerk");
        clerk->go({"payees", {{"merchant", "teahouse"}}});
        list(*clerk, "payees", 1);
        QDialog& payee = start(clerk, "Set the payee");
        fill(payee, "payee_name", "Tea House Ltd");
        fill(payee, "payee_account", "DE89 3704 0044 0532 0130 01");
        fill(payee, "payee_bank", "COBADEFF");
        click(payee, "Set the payee");
        see(payee, "check digits");
        fill(payee, "payee_account", "DE89 3704 0044 0532 0130 00");
        submit(payee);
        approveTheNewest("****3000");

        clerk->go({"paying-accounts"});
        list(*clerk, "paying-accounts", 1);
        QDialog& sheet = start(clerk, "Arrange the bank's sheet");
        fill(sheet, "heading", "Purpose");
        QList<QPushButton*> moves = sheet.findChildren<QPushButton*>();
        moves.removeIf([](const QPushButton* button) { return button->text() != "Move up"; });
        moves.at(1)->click();
        submit(sheet);
        approveTheNewest("Bank's sheet");
        const Ran settings = runProgram(counterfoilProgram(),
                                        {"report", "vouchers", "--kind", "setting", "--data", demo_.scratch("demo")});
        QVERIFY(settings.out.find("xlsx: Payee's name=payee_name, Purpose=reference, Payee's account=") !=
                std::string::npos);
    }
};

COUNTERFOIL_SUITE(PayingTest)

} // namespace counterfoil::test

#include "paying_test.moc"
