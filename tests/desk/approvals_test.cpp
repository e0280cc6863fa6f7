#include "tests/desk/workplace.h"
#include "tests/runner/suite.h"

namespace counterfoil::test {

/// The one inbox.
class ApprovalsTest : public QObject {
    Q_OBJECT

    Workplace at_{{"admin", "approver"}};
    TestStaff admin_{at_.server, "admin"};

private slots:
    void showsWhatWillChangeAndApprovesASelection() {
        for (const char* merchant : {"bakery", "teahouse"}) {
            at_.book.addMerchant(merchant, {"--fee-bps", "60"});
            admin_.must(std::string("/merchants/") + merchant + "/fee", {{"fee_bps", 38}});
        }
        Seat desk(at_.server.url(), "approver");
        click(*desk, "Proposals to approve: 2");
        gui::TableView& proposals = list(*desk, "proposals", 2);
        QCOMPARE(cell(proposals, 0, "action"), "Change a fee");
        gui::TableView& changes = list(*desk, "proposed-what-before-after", 1);
        QCOMPARE(cell(changes, 0, "before") + ' ' + cell(changes, 0, "after"), "0.60% 0.38%");

        QTest::keySequence(&proposals, QKeySequence::SelectAll);
        click(*desk, "Approve");
        QDialog& form = dialog("Approve");
        click(form, "Approve");
        see(form, "Done: 2 of 2.");
        QCOMPARE(columnOf(admin_.rows("merchants"), "fee_bps"), "38,38");
    }

    void givesAnApproverTheirHalfOfACode() {
        const std::string proposal = proposalPath(admin_.must("/users", {{"user", "new"}, {"role", "clerk"}}));
        Seat desk(at_.server.url(), "approver");
        click(*desk, "Proposals to approve: 1");
        list(*desk, "proposals", 1);
        click(*desk, "Approve");
        submit(dialog("Approve"));
        submit(dialog("Show the secret"));
        const QString half = find<QLineEdit>(dialog("Secret"), "secret").text();
        const json::object given{{"name", "new"},
                                 {"code", admin_.must(proposal + "/secret").text("/secret") + half.toStdString()},
                                 {"password", staffPassword}};
        QCOMPARE(at_.server.client().post("/staff/v1/set-password", given).status, 200);
    }
};

COUNTERFOIL_SUITE(ApprovalsTest)

} // namespace counterfoil::test

#include "approvals_test.moc"
