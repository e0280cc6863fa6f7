#include "core/values/problem.h"
#include "server/api/sign_in_throttle.h"
#include "tests/runner/suite.h"
#include "tests/support/staff.h"

namespace counterfoil::test {

/// Guessers cannot keep a user from a desk on which they have signed in, and gain little by stealing its token.
class KnownDesksTest : public QObject {
    Q_OBJECT

    using Throttle = api::SignInThrottle;

    TestBook book_;
    const Arguments behindProxy_{"--behind-proxy"};

    static Answer signIn(const TestServer& server, const std::string& address, const std::string& name,
                         const std::string& password, const std::string& deskToken = "cfd_of_another_book") {
        return server.client().post(
            "/staff/v1/sign-in",
            json::object{{"name", name}, {"password", password}, {"desk_tokens", json::array{"other", deskToken}}},
            {{"X-Forwarded-For", address}});
    }

    std::string deskOfNewUser(const TestServer& server, const std::string& name) {
        book_.must({"user", "add", name, "--role", "viewer"}, {.input = staffPassword});
        return signIn(server, "192.0.2.1", name, staffPassword).text("/desk_token");
    }

    /// Until five addresses in a row are turned away.
    static void guessAt(const TestServer& server, const std::string& name) {
        for (int guess = 0, refused = 0; refused < 5; ++guess) {
            const std::string address = "198.51.100." + std::to_string(guess % 5);
            refused = signIn(server, address, name, "a guess").status == 429 ? refused + 1 : 0;
        }
    }

    /// Of three wrong guesses from a new address. Without tries of their own, one at most finds an allowance refilled.
    static int guessesLetIn(const TestServer& server, const std::string& name, const std::string& deskToken) {
        int letIn = 0;
        for (int guess = 0; guess < 3; ++guess) {
            guessAt(server, name);
            letIn += signIn(server, "203.0.113.9", name, "a guess", deskToken).status == 401 ? 1 : 0;
        }
        return letIn;
    }

    static bool admits(Throttle& throttle, const Throttle::Try& attempt, int second) {
        try {
            throttle.finish(throttle.admit(attempt, Throttle::Time(std::chrono::seconds(second))), false);
            return true;
        } catch (const Failure&) {
            return false;
        }
    }

private slots:
    void signsInFromANewAddressAtAnotherServerWhileFiveGuess() {
        std::string token = deskOfNewUser(TestServer(book_, behindProxy_), "hunted");
        const TestServer server(book_, behindProxy_);
        for (const char* address : {"203.0.113.1", "198.51.100.0", "203.0.113.2"}) {
            guessAt(server, "hunted");
            const Answer answer = signIn(server, address, "hunted", staffPassword, token);
            QVERIFY2(answer.status == 200, answer.describe());
            QVERIFY(std::exchange(token, answer.text("/desk_token")) != answer.text("/desk_token"));
        }
    }

    void givesNothingForAnothersTokenAForgedOneOrOneFromBeforeAReset() {
        const TestServer server(book_, behindProxy_);
        const std::string stolen = deskOfNewUser(server, "robbed");
        std::string forged = stolen;
        forged.at(10) = forged.at(10) == '0' ? '1' : '0';
        QVERIFY(guessesLetIn(server, "robbed", deskOfNewUser(server, "colleague")) < 3);
        QVERIFY(guessesLetIn(server, "robbed", forged) < 3);
        const std::string unused = signIn(server, "192.0.2.1", "robbed", staffPassword, stolen).text("/desk_token");
        QCOMPARE(guessesLetIn(server, "robbed", stolen), 3);

        book_.must({"user", "password", "robbed"}, {.input = "a new password"});
        QVERIFY(guessesLetIn(server, "robbed", unused) < 3);
    }

    void letsAUserChangeThePasswordWhileOthersGuess() {
        const TestServer server(book_, behindProxy_);
        TestStaff user(book_, server, "viewer", "changer");
        while (signInAs(server, "changer", "a guess from the same address").status != 429) {
        }
        const Answer changed = user.must("/password", {{"old_password", staffPassword}, {"password", "a new one"}});
        guessAt(server, "changer");
        QCOMPARE(signIn(server, "203.0.113.1", "changer", "a new one", changed.text("/desk_token")).status, 200);
    }

    void givesAStolenTokenFiveGuessesAndThenOneAMinute() {
        Throttle throttle({});
        int guesses = 0;
        for (int second = 0; second <= 3600; second += 5) {
            while (admits(throttle, {"clerk", "thief"}, second)) {
            }
            while (admits(throttle, {"clerk", "thief", "stolen"}, second)) {
                ++guesses;
            }
        }
        QCOMPARE(guesses, 5 + 60);
        QVERIFY(admits(throttle, {"clerk", "thief", "the desk's next token"}, 3600));
        QVERIFY(admits(throttle, {"clerk", "home", "stolen"}, 3600));
    }

    void keepsAPlaceInTheQueueForEachUsersDesks() {
        Throttle throttle({});
        for (int waiting = 0; waiting < Throttle::maxWaiting; ++waiting) {
            throttle.admit({"x" + std::to_string(waiting), "y" + std::to_string(waiting)}, {});
        }
        for (int waiting = 0; waiting < Throttle::maxWaitingFromDesks; ++waiting) {
            throttle.admit({"hoarder", "z", "token " + std::to_string(waiting)}, {});
        }
        QVERIFY(!admits(throttle, {"hoarder", "z", "one more token"}, 0));
        QVERIFY(admits(throttle, {"clerk", "z", "desk"}, 0));
    }
};

COUNTERFOIL_SUITE(KnownDesksTest)

} // namespace counterfoil::test

#include "known_desks_test.moc"
