#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/staff.h"

namespace counterfoil::test {

/// Work goes by what its user may do when it is done, and a merchant reads nothing of another's.
class AuthorityTest : public QObject {
    Q_OBJECT

    TestBook book_{{"--start", "2024-01-01"}};
    TestServer server_{book_};

    static std::string pathOf(const Answer& started) { return "/tasks/" + std::to_string(started.number("/id")); }

    std::string stateOfTask(const Answer& started) {
        return book_.sql()
            .value<std::string>(store::Sql("SELECT state FROM jobs WHERE id = ?", started.number("/id")))
            .value();
    }

    static Arguments takingAuthorityFrom(const std::string& user) {
        QFETCH(const bool, disable);
        return disable ? Arguments{"user", "disable", user} : Arguments{"user", "set", user, "--role", "viewer"};
    }

    static void waysToLoseAuthority() {
        QTest::addColumn<bool>("disable");
        QTest::newRow("disabled") << true;
        QTest::newRow("demoted") << false;
    }

    bool januaryIsOpen() const { return book_.must({"period", "status", "2024-01"}).json().at("state") == "open"; }

private slots:
    void tasksThatWaitStopWithTheirUsersAuthority_data() { waysToLoseAuthority(); }

    /// The locked table keeps an export running, and the user's other tasks waiting behind it.
    void tasksThatWaitStopWithTheirUsersAuthority() {
        TestStaff approver(book_, server_, "approver", std::string("waits-") + QTest::currentDataTag());
        book_.sql().execute(store::Sql("LOCK TABLES items WRITE"));
        const Answer blocker = approver.must("/exports", {{"report", "stock"}, {"format", "csv"}});
        EVENTUALLY(approver.get(pathOf(blocker)).text("/state"), "running");
        const std::vector<Answer> waiting{approver.must("/packs"), approver.must("/verify"),
                                          approver.must("/exports", {{"report", "staff-log"}, {"format", "csv"}})};
        book_.must(takingAuthorityFrom(approver.name()));
        book_.sql().execute(store::Sql("UNLOCK TABLES"));
        for (const Answer& task : waiting) {
            EVENTUALLY(stateOfTask(task), "failed");
        }
    }

    void aProposalThatWaitsStopsToo_data() { waysToLoseAuthority(); }

    void aProposalThatWaitsStopsToo() {
        TestStaff maker(book_, server_, "clerk", std::string("closes-") + QTest::currentDataTag());
        TestStaff approver(book_, server_, "approver", std::string("checks-") + QTest::currentDataTag());
        const std::string proposal = proposalPath(maker.must("/periods/2024-01/close"));
        book_.must(takingAuthorityFrom(maker.name()));
        QCOMPARE(approver.submit(proposal + "/approve").code(), "forbidden");
        QVERIFY(januaryIsOpen());
        approver.must(proposal + "/reject", {{"reason", "its maker has left"}});
    }

    void aFileIsHandedOverOnlyWhileTheRoleAllowsIt() {
        TestStaff auditor(book_, server_, "auditor");
        const Answer pack = auditor.ended(auditor.must("/packs"));
        const Answer stock = auditor.ended(auditor.must("/exports", {{"report", "stock"}, {"format", "csv"}}));
        QCOMPARE(auditor.get(pathOf(pack) + "/file/0").status, 200);
        book_.must({"user", "set", auditor.name(), "--role", "viewer"});
        QCOMPARE(auditor.get(pathOf(pack) + "/file/0").status, 403);
        QCOMPARE(auditor.get(pathOf(pack)).status, 403);
        QCOMPARE(auditor.get(pathOf(stock) + "/file/0").status, 200);
    }

    void aMerchantWhoIsCreditedLearnsNothingOfAnother() {
        TestMerchant seller(book_, server_);
        TestMerchant credited(book_, server_);
        const Checkout checkout(book_, server_);
        const Answer order = seller.mustPost(orderOf("sellers-order", 500));
        checkout.pay(order, "first-trade");
        checkout.pay(order, "second-trade");
        checkout.report("refund.failed", vouchersOf(seller, "refund").at(0));
        book_.must({"exception", "credit", exceptionSeq(book_, "second-trade"), "--to-merchant",
                    credited.merchantCode(), "--to-account", "balance"});

        const json::value resolution = vouchersOf(credited, "resolution").at(0);
        const std::string path =
            "/v1/vouchers/" +
            QByteArray::fromStdString(stringOf(resolution.at("order_no"))).toPercentEncoding().toStdString();
        QCOMPARE(credited.get(path).status, 200);
        QCOMPARE(credited.get(path + "/request").status, 404);
        std::string seen = credited.get("/v1/vouchers").body + credited.get("/v1/accounts/balance/entries").body;
        for (const char* rest : {"", "/request", "/status", "/attempts"}) {
            seen += credited.get(path + rest).body;
        }
        for (const std::string& secret :
             std::vector<std::string>{"merchant_id", "second-trade", "sellers-order", order.text("/out_trade_no")}) {
            QVERIFY2(seen.find(secret) == std::string::npos, seen.c_str());
        }
        QVERIFY(book_.run({"verify"}).ok());
    }
};

COUNTERFOIL_SUITE(AuthorityTest)

} // namespace counterfoil::test

#include "authority_test.moc"
