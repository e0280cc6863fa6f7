#include "core/values/problem.h"
#include "server/api/sign_in_throttle.h"
#include "tests/runner/suite.h"
#include "tests/support/staff.h"
#include "tests/support/vouchers.h"

namespace counterfoil::test {

class StaffUsersTest : public QObject {
    Q_OBJECT

    using Throttle = api::SignInThrottle;

    std::optional<TestBook> book_;
    std::optional<TestServer> server_;
    std::optional<TestStaff> admin_;
    std::optional<TestStaff> approver_;

    TestStaff newUser(const std::string& role, const std::string& name) { return {*book_, *server_, role, name}; }

    /// With the code of a new user or a reset.
    void setPassword(const std::string& name, const std::string& password, const Answer& approved) {
        const json::object given{{"name", name}, {"code", approved.text("/secret")}, {"password", password}};
        QCOMPARE(server_->client().post("/staff/v1/set-password", given).status, 200);
    }

    /// Moves a column of a user's sessions into the past.
    void age(const TestStaff& user, store::SqlText column, std::chrono::minutes by) {
        book_->sql().execute(
            store::Sql("UPDATE sessions SET ? = ? - ? WHERE user_id = (SELECT id FROM users WHERE name = ?)",
                       store::Sql(column), store::Sql(column), std::chrono::milliseconds(by).count(), user.name()));
    }

    /// The seconds that it is told to wait; 0 if the try was let in.
    static std::int64_t guess(Throttle& throttle, const Throttle::Try& attempt, int second, bool right = false) {
        try {
            throttle.admit(attempt, Throttle::Time(std::chrono::seconds(second)));
        } catch (const Failure& refusal) {
            return *refusal.problem().fact<std::int64_t>("retry_after");
        }
        throttle.finish(attempt, right);
        return 0;
    }

private slots:
    void initTestCase() {
        book_.emplace();
        QVERIFY(book_->must({"user", "list"}).json().at("data").as_array().empty());
        server_.emplace(*book_);
        admin_.emplace(*book_, *server_, "admin");
        approver_.emplace(*book_, *server_, "approver");
    }

    void refusesABadUserOnTheCommandLine() {
        const auto add = [&](const std::string& name, const std::string& role, const std::string& input) {
            return book_->run({"user", "add", name, "--role", role}, {.input = input});
        };
        QVERIFY(add("new", "clerk", "").failedWith("8 to 256 characters"));
        QVERIFY(add("new", "clerk", "七个汉字的密码\n").failedWith("8 to 256 characters"));
        QVERIFY(add("new", "clerk", std::string(5000, 'x')).failedWith("8 to 256 characters"));
        QVERIFY(add("new", "clerk", "password\xff\n").failedWith("UTF-8"));
        QVERIFY(add("new", "operator", staffPassword).failedWith("A role is"));
        QVERIFY(add("(operator)", "clerk", staffPassword).failedWith("A user's name"));
        QVERIFY(add("admin", "clerk", staffPassword).failedWith("already"));
    }

    void takesAPasswordHoweverItWasTyped() {
        book_->must({"user", "add", "typist", "--role", "viewer"}, {.input = "ｋｅｔｔｌｅ harbour 密码\r\n"});
        QCOMPARE(signInAs(*server_, "typist", "kettle harbour 密码").status, 200);
    }

    void answersEveryFailureAlike() {
        newUser("clerk", "gone");
        newUser("clerk", "here");
        admin_->must("/users/gone/disable");
        const Answer wrong = signInAs(*server_, "here", "another password");
        QCOMPARE(wrong.status, 401);
        QCOMPARE(signInAs(*server_, "nobody").body, wrong.body);
        QCOMPARE(signInAs(*server_, "gone").body, wrong.body);
        admin_->agreed(*approver_, "/users/gone/enable");
        QCOMPARE(signInAs(*server_, "gone").status, 200);
        QCOMPARE(columnOf(admin_->rows("staff-log?kind=sign_in_failed"), "subject"), "here,gone");
    }

    void throttlesGuessesSentAtOnceWhetherOrNotTheUserExists() {
        const TestServer server(*book_);
        for (const char* name : {"admin", "nobody"}) {
            const auto answers = atOnce(12, [&](int) { return signInAs(server, name, "a wrong guess"); });
            // One more is let in for every 15 s that the machine stalls.
            QVERIFY(countStatus(answers, 401) >= 5);
            QVERIFY(countStatus(answers, 429) >= 3);
            QCOMPARE(countStatus(answers, 401) + countStatus(answers, 429), 12);
            const Answer& slowed = *std::ranges::find(answers, 429, &Answer::status);
            QCOMPARE(slowed.header("Retry-After"), std::to_string(slowed.number("/retry_after")));
        }
    }

    void slowsAGuesserAndNeverLocksForLong() {
        Throttle throttle({});
        for (int failures = 0; failures < 5; ++failures) {
            QCOMPARE(guess(throttle, {"clerk", "a"}, 0), 0);
        }
        QCOMPARE(guess(throttle, {"clerk", "a"}, 0), 15);
        QCOMPARE(guess(throttle, {"clerk", "b"}, 0, true), 0);
        for (int second = 15; second < 3600; second += 15) {
            QCOMPARE(guess(throttle, {"clerk", "a"}, second - 1), 1);
            QCOMPARE(guess(throttle, {"clerk", "a"}, second), 0);
        }
        for (int signIns = 0; signIns < 100; ++signIns) {
            QCOMPARE(guess(throttle, {"clerk", "a"}, 3600, true), 0);
        }
    }

    void strangersCannotKeepStaffOut() {
        Throttle throttle({"office"});
        int guesses = 0;
        for (int stranger = 0; stranger < 500; ++stranger) {
            guesses += guess(throttle, {"admin", std::to_string(stranger)}, 0) == 0 ? 1 : 0;
        }
        QCOMPARE(guesses, 20);
        for (int name = 0; name < 500; ++name) {
            guesses += guess(throttle, {std::to_string(name), "sprayer"}, 0) == 0 ? 1 : 0;
        }
        QCOMPARE(guesses, 20 + 30);
        for (int waiting = 0; waiting < Throttle::maxWaiting; ++waiting) {
            throttle.admit({"x" + std::to_string(waiting), "y" + std::to_string(waiting)}, {});
        }
        QCOMPARE(guess(throttle, {"other", "elsewhere"}, 0), 1);
        QCOMPARE(guess(throttle, {"admin", "office"}, 0, true), 0);
    }

    void aSessionEndsWhenIdleUnlessAPersonUsesIt() {
        using std::chrono::minutes;
        TestStaff user = newUser("viewer", "idler");
        age(user, "last_used_at", minutes(40));
        QCOMPARE(user.get("/session").status, 200);
        age(user, "last_used_at", minutes(40));
        QCOMPARE(user.get("/session", {{"Background", "true"}}).status, 200);
        age(user, "last_used_at", minutes(21));
        QCOMPARE(user.get("/session").status, 401);
        QVERIFY(admin_->rows("sessions?search=idler").empty());
    }

    void aSessionEndsAfterTwelveHoursHoweverBusy() {
        TestStaff user = newUser("viewer", "busy");
        age(user, "created_at", std::chrono::minutes(710));
        QCOMPARE(user.get("/session").status, 200);
        age(user, "created_at", std::chrono::minutes(10));
        QCOMPARE(user.get("/session").status, 401);
    }

    void revokingHoldsAtOnceOnEveryServer() {
        const TestServer other(*book_);
        TestStaff first = newUser("clerk", "leaver");
        TestStaff second(other, "leaver");
        TestStaff third(other, "leaver");
        first.must("/sign-out");
        QCOMPARE(first.get("/session").status, 401);
        const auto sessions = admin_->rows("sessions?search=leaver");
        QCOMPARE(sessions.size(), 2U);
        admin_->must("/sessions/" + json::serialize(sessions.front().at("id")) + "/revoke");
        QCOMPARE(second.get("/session").status, 401);
        QCOMPARE(third.get("/session").status, 200);
        book_->must({"user", "disable", "leaver"});
        book_->must({"user", "enable", "leaver"});
        QCOMPARE(third.get("/session").status, 401);
    }

    void aRoleChangeHoldsAtOnceAndIsAVoucher() {
        TestStaff user = newUser("viewer", "riser");
        QCOMPARE(user.get("/reports/staff-log").status, 403);
        admin_->agreed(*approver_, "/users/riser/role", {{"role", "auditor"}});
        QCOMPARE(user.get("/reports/staff-log").status, 200);
        const json::object voucher = user.rows("vouchers?kind=setting").back();
        const Answer detail = user.get("/vouchers/" + json::serialize(voucher.at("seq")));
        const json::value request = json::parse(detail.text("/request"));
        QVERIFY(request.at("by") == "admin" && request.at("subject") == "riser" && request.at("value") == "auditor");
    }

    void changingAPasswordEndsTheOtherSessions() {
        TestStaff here = newUser("clerk", "changer");
        TestStaff elsewhere(*server_, "changer");
        QCOMPARE(
            here.submit("/password", json::object{{"old_password", "not that"}, {"password", "a new password"}}).code(),
            "wrong_password");
        const json::object change{{"old_password", staffPassword}, {"password", "a new password"}};
        const std::string token = newFormToken();
        QCOMPARE(here.submit("/password", change, token).status, 200);
        QVERIFY(here.submit("/password", change, token).replayed());
        QCOMPARE(elsewhere.get("/session").status, 401);
        QCOMPARE(signInAs(*server_, "changer").status, 401);
        QCOMPARE(signInAs(*server_, "changer", "a new password").status, 200);

        const Answer reset = admin_->agreed(*approver_, "/users/changer/password");
        QCOMPARE(here.get("/session").status, 401);
        const json::object recorded = admin_->rows("vouchers?kind=setting").back();
        const json::value request =
            json::parse(admin_->get("/vouchers/" + json::serialize(recorded.at("seq"))).text("/request"));
        QVERIFY(request.at("by") == "admin" && request.at("setting") == "password" &&
                request.at("subject") == "changer");
        setPassword("changer", "chosen by its owner", reset);
        QCOMPARE(signInAs(*server_, "changer", "chosen by its owner").status, 200);
        book_->must({"user", "password", "changer"}, {.input = "set by the operator"});
        QCOMPARE(signInAs(*server_, "changer", "set by the operator").status, 200);
    }

    void storesAndLogsNoSecret() {
        setPassword("secretive", staffPassword,
                    admin_->agreed(*approver_, "/users", {{"user", "secretive"}, {"role", "clerk"}}));
        const store::Sql stored(
            "SELECT CONCAT(password_hash, (SELECT GROUP_CONCAT(digest) FROM sessions), "
            "(SELECT GROUP_CONCAT(details) FROM staff_log), (SELECT GROUP_CONCAT(request) FROM vouchers)) "
            "FROM users WHERE name = 'secretive'");
        const std::string kept = book_->sql().value<std::string>(stored).value() + server_->log();
        QVERIFY(kept.starts_with("$argon2id$"));
        QCOMPARE(kept.find(staffPassword), std::string::npos);
        QCOMPARE(kept.find(admin_->sessionToken().substr(4)), std::string::npos);
    }

    void neverLosesTheLastAdmin() {
        QCOMPARE(admin_->submit("/users/admin/disable").code(), "last_admin");
        QCOMPARE(admin_->submit("/users/admin/role", json::object{{"role", "clerk"}}).code(), "last_admin");
        QVERIFY(book_->run({"user", "set", "admin", "--role", "clerk"}).failedWith("only admin"));

        const TestStaff second = newUser("admin", "second");
        const auto answers = atOnce(2, [&](int which) {
            Client client = server_->client(which == 0 ? admin_->sessionToken() : second.sessionToken());
            return client.post(which == 0 ? "/staff/v1/users/second/disable" : "/staff/v1/users/admin/disable", {},
                               {{"Idempotency-Key", newFormToken()}});
        });
        QCOMPARE(countStatus(answers, 200), 1);
        QVERIFY(book_->run({"verify"}).ok());
    }
};

COUNTERFOIL_SUITE(StaffUsersTest)

} // namespace counterfoil::test

#include "staff_users_test.moc"
