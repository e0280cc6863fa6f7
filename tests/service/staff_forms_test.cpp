#include "tests/runner/suite.h"
#include "tests/support/staff.h"
#include "tests/support/vouchers.h"

namespace counterfoil::test {

class StaffFormsTest : public QObject {
    Q_OBJECT

    using Sql = store::Sql;

    std::optional<TestBook> book_;
    std::optional<TestServer> server_;
    std::optional<TestStaff> admin_;
    std::optional<TestStaff> approver_;

    std::size_t keysOf(const std::string& merchant) { return admin_->rows("keys?merchant=" + merchant).size(); }
    std::string approvalOfKey(const std::string& merchant) {
        return proposalPath(admin_->must("/merchants/" + merchant + "/keys")) + "/approve";
    }

private slots:
    void initTestCase() {
        book_.emplace();
        server_.emplace(*book_);
        admin_.emplace(*book_, *server_, "admin");
        approver_.emplace(*book_, *server_, "approver");
    }

    void manyClicksThroughTwoServersActOnce() {
        const TestServer other(*book_);
        admin_->agreed(*approver_, "/merchants", {{"merchant", "clicked"}});
        const auto clickAt = [&](const TestStaff& user, const std::string& path) {
            const std::string token = newFormToken();
            return atOnce(16, [&](int click) {
                return (click % 2 == 0 ? *server_ : other)
                    .client(user.sessionToken())
                    .post("/staff/v1" + path, "{}", {{"Idempotency-Key", token}});
            });
        };
        const auto proposals = clickAt(*admin_, "/merchants/clicked/keys");
        for (const auto& answers : {proposals, clickAt(*approver_, proposalPath(proposals.front()) + "/approve")}) {
            QCOMPARE(countStatus(answers, 200), 16);
            QCOMPARE(std::ranges::count_if(answers, &Answer::replayed), 15);
            QCOMPARE(std::ranges::count(answers, answers.front().body, &Answer::body), 16);
        }
        QCOMPARE(keysOf("clicked"), 2U);
    }

    void aLostSecretIsShownAgainToItsFormAlone() {
        const std::string proposal = proposalPath(admin_->must("/merchants", {{"merchant", "lost"}}));
        approver_->must(proposal + "/approve");
        const std::string token = newFormToken();
        const Answer first = admin_->submit(proposal + "/secret", "{}", token);
        const std::string key = first.text("/secret");

        const TestServer restarted(*book_);
        QCOMPARE(TestStaff(restarted, "admin").submit(proposal + "/secret", "{}", token).body, first.body);
        QCOMPARE(restarted.client(key).get("/v1/accounts/balance").status, 200);
        QCOMPARE(TestStaff(*book_, *server_, "admin", "colleague").submit(proposal + "/secret", "{}", token).code(),
                 "form_used");

        const auto stored =
            book_->sql().value<std::string>(Sql("SELECT GROUP_CONCAT(digest, fingerprint, answer) FROM forms"));
        QCOMPARE(stored->find(key.substr(4)), std::string::npos);
        QCOMPARE(stored->find(token), std::string::npos);
    }

    void aSpentTokenWithOtherContentIsAConflict() {
        admin_->agreed(*approver_, "/merchants", {{"merchant", "one"}});
        admin_->agreed(*approver_, "/merchants", {{"merchant", "two"}});
        const std::string token = newFormToken();
        QCOMPARE(admin_->submit("/merchants/one/fee", json::object{{"fee_bps", 10}}, token).status, 200);
        QCOMPARE(admin_->submit("/merchants/one/fee", json::object{{"fee_bps", 20}}, token).code(), "form_used");
        QCOMPARE(admin_->submit("/merchants/two/fee", json::object{{"fee_bps", 10}}, token).status, 409);
        const auto waiting = admin_->rows("proposals?state=pending&kind=fee");
        QCOMPARE(waiting.size(), 1U);
        approver_->must("/proposals/" + columnOf(waiting, "id") + "/approve");
        QCOMPARE(columnOf(admin_->rows("merchants?search=one"), "fee_bps"), "10");
        QCOMPARE(columnOf(admin_->rows("merchants?search=tw"), "fee_bps"), "0");
    }

    void aRefusalChangesNothingAndLeavesTheTokenFree() {
        const std::string token = newFormToken();
        const Answer misspelt = admin_->submit("/merchants", json::object{{"merchant", "mended"}, {"fee", 5}}, token);
        QCOMPARE(misspelt.code(), "invalid_request");
        QVERIFY(admin_->rows("proposals?state=pending&kind=new_merchant").empty());
        QCOMPARE(admin_->submit("/merchants", json::object{{"merchant", "mended"}, {"fee_bps", 5}}, token).status, 200);
    }

    void theWorkAndTheTokenCommitTogether() {
        admin_->agreed(*approver_, "/merchants", {{"merchant", "atomic"}});
        const std::string approval = approvalOfKey("atomic");
        const std::string token = newFormToken();
        book_->sql().execute(Sql("ALTER TABLE forms ADD COLUMN obstacle INT NOT NULL"));
        const Answer failed = approver_->submit(approval, "{}", token);
        book_->sql().execute(Sql("ALTER TABLE forms DROP COLUMN obstacle"));
        QCOMPARE(failed.status, 503);
        QCOMPARE(keysOf("atomic"), 1U);
        QCOMPARE(approver_->submit(approval, "{}", token).status, 200);
        QCOMPARE(keysOf("atomic"), 2U);
    }

    void aTokenStaysSpentAfterItsAnswerExpires() {
        admin_->agreed(*approver_, "/merchants", {{"merchant", "stale"}});
        const std::string approval = approvalOfKey("stale");
        const std::string token = newFormToken();
        QCOMPARE(approver_->submit(approval, "{}", token).status, 200);
        book_->sql().execute(Sql("UPDATE forms SET answer_until = answer_until - 24 * 3600000"));
        QCOMPARE(approver_->submit(approval, "{}", token).code(), "form_used");
        QCOMPARE(keysOf("stale"), 2U);
    }

    void refusesAGuessableToken() {
        for (const std::string& token :
             {std::string("1"), std::string(21, 'a'), std::string(65, 'a'), std::string(30, '/')}) {
            QCOMPARE(admin_->submit("/merchants", json::object{{"merchant", "weak"}}, token).status, 400);
        }
    }

    void administersKeysAndAccounts() {
        const Answer added = admin_->agreed(*approver_, "/merchants", {{"merchant", "shop"}});
        const Answer rotated = admin_->agreed(*approver_, "/merchants/shop/keys", {{"revoke_others", true}});
        QCOMPARE(server_->client(added.text("/secret")).get("/v1/accounts").status, 401);
        QCOMPARE(columnOf(admin_->rows("keys?merchant=shop"), "state"), "revoked,active");
        admin_->must("/merchants/shop/keys/" + std::to_string(rotated.number("/key_id")) + "/revoke");
        QCOMPARE(server_->client(rotated.text("/secret")).get("/v1/accounts").status, 401);

        admin_->agreed(*approver_, "/accounts", {{"account", "credit"}, {"merchant", "shop"}, {"overdraft", 500}});
        QCOMPARE(columnOf(admin_->rows("accounts?merchant=shop"), "overdraft"), "0,500");
        admin_->agreed(*approver_, "/accounts/terms",
                       {{"account", "credit"}, {"merchant", "shop"}, {"overdraft", "unlimited"}});
        QCOMPARE(columnOf(admin_->rows("accounts?merchant=shop"), "overdraft"), "0,null");
        admin_->must("/accounts", {{"account", "rent"}, {"merchant", ""}, {"type", "expense"}, {"gl_code", "6602"}});
        QCOMPARE(columnOf(admin_->rows("accounts?merchant=&account=rent"), "gl_code"), "6602");
        QCOMPARE(columnOf(admin_->rows("staff-log?search=rent"), "actor"), "admin");
        QVERIFY(book_->run({"verify"}).ok());
    }
};

COUNTERFOIL_SUITE(StaffFormsTest)

} // namespace counterfoil::test

#include "staff_forms_test.moc"
