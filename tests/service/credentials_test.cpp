#include "tests/runner/suite.h"
#include "tests/support/authenticator.h"
#include "tests/support/staff.h"

#include <future>
#include <set>

namespace counterfoil::test {

/// One-time codes, weak passwords and the second factor.
class CredentialsTest : public QObject {
    Q_OBJECT

    TestBook book_;
    TestServer server_{book_, {"--behind-proxy"}};
    int visitor_ = 0;

    /// Each test comes from an address of its own, and so has its own tries.
    Answer post(const std::string& path, const json::object& body) const {
        return server_.client().post("/staff/v1" + path, body,
                                     {{"X-Forwarded-For", "192.0.2." + std::to_string(visitor_)}});
    }

    Answer setPassword(const std::string& name, const std::string& code,
                       const std::string& password = staffPassword) const {
        return post("/set-password", {{"name", name}, {"code", code}, {"password", password}});
    }

    Answer signIn(const std::string& name, const std::string& code = "") const {
        return post("/sign-in", {{"name", name}, {"password", staffPassword}, {"code", code}});
    }

    std::string invite(const std::string& name) const {
        return stringOf(book_.must({"user", "invite", name, "--role", "clerk"}).json().at("code"));
    }

    std::string reset(const std::string& name) const {
        return stringOf(book_.must({"user", "reset", name}).json().at("code"));
    }

    std::string meansOf(const std::string& name) const {
        auto users = book_.report("users");
        std::erase_if(users, [&](const json::object& user) { return stringOf(user.at("user")) != name; });
        return columnOf(users, "signs_in_with");
    }

    static Authenticator addApp(TestStaff& user) {
        Authenticator app(user.must("/second-factor", {{"password", staffPassword}}).text("/secret"));
        user.must("/second-factor/confirm", {{"code", app.code()}});
        return app;
    }

private slots:
    void init() { ++visitor_; }

    void aCodeSetsAPasswordOnce() {
        const std::string code = invite("newcomer");
        QCOMPARE(meansOf("newcomer"), "one_time_code");
        QCOMPARE(signInAs(server_, "newcomer", code).status, 401);
        QCOMPARE(setPassword("newcomer", code, "password123").code(), "weak_password");

        std::vector<std::future<int>> racers;
        racers.reserve(3);
        for (int racer = 0; racer < 3; ++racer) {
            racers.push_back(std::async(std::launch::async, [&] { return setPassword("newcomer", code).status; }));
        }
        std::multiset<int> statuses;
        for (auto& racer : racers) {
            statuses.insert(racer.get());
        }
        QVERIFY(statuses == std::multiset({200, 403, 403}));
        QCOMPARE(signIn("newcomer").status, 200);
        QCOMPARE(meansOf("newcomer"), "password_alone");
    }

    void aCodeNeedsBothHalvesButIsTakenHoweverTyped() {
        const QString code = QString::fromStdString(invite("typist"));
        const QString first = code.left(14);
        const QString second = code.right(14);
        QVERIFY(setPassword("typist", first.toStdString()).text("/detail").starts_with("That is one half"));
        QCOMPARE(setPassword("typist", (first + first).toStdString()).code(), "wrong_code");
        QString typed = (second + "\u3000" + first + '\n').toLower().replace('0', 'o').replace('-', "－");
        typed[0] = QChar(typed[0].unicode() - '!' + 0xff01);
        QCOMPARE(setPassword("typist", typed.toStdString()).status, 200);
    }

    void aCodeThatIsDeadLooksLikeAWrongOne() {
        const std::string expired = invite("late");
        book_.sql().execute(store::Sql("UPDATE one_time_codes SET expires_at = expires_at - 72 * 3600 * 1000"));
        QCOMPARE(meansOf("late"), "expired_code");
        const std::string replaced = invite("twice");
        const std::string anothers = reset("twice");
        const std::string ofDisabled = invite("gone");
        book_.must({"user", "disable", "gone"});
        const std::string overtaken = invite("given");
        book_.must({"user", "password", "given"}, {.input = staffPassword});

        const Answer stranger = setPassword("nobody", anothers);
        QCOMPARE(stranger.code(), "wrong_code");
        for (const auto& [name, code] : {std::pair("late", expired),
                                         {"late", anothers},
                                         {"twice", replaced},
                                         {"gone", ofDisabled},
                                         {"given", overtaken}}) {
            QCOMPARE(setPassword(name, code).body, stranger.body);
        }
    }

    void guessesAtACodeAreThrottled() {
        invite("hunted");
        int guesses = 0;
        while (guesses < 100 && setPassword("hunted", std::string(24, 'A')).status == 403) {
            ++guesses;
        }
        QVERIFY(guesses >= 5 && guesses < 100);
    }

    void weakPasswordsAreRefusedWhereverOneIsSet() {
        TestStaff user(book_, server_, "viewer", "zhangwei");
        for (const char* weak : {"password123", "Sunshine!", "abcdefgh", "aaaabbbb", "ZhangWei2027", "qwerty12",
                                 "woaini1314", "13907152846", "ｐａｓｓｗｏｒｄ"}) {
            const Answer answer =
                user.submit("/password", json::object{{"old_password", staffPassword}, {"password", weak}});
            QVERIFY2(answer.code() == "weak_password", weak);
        }
        QVERIFY(book_.run({"user", "password", "zhangwei"}, {.input = "password"}).failedWith("too easy to guess"));
        QVERIFY(book_.run({"user", "add", "b", "--role", "clerk"}, {.input = "12345678"}).failedWith("too easy"));
        std::u32string rare;
        for (char32_t letter = 0; letter < 256; ++letter) {
            rare += static_cast<char32_t>(0x20000 + 37 * letter);
        }
        const std::string longest = QString::fromStdU32String(rare).toStdString();
        for (const std::string& good :
             {std::string("青山 茶壶 自行车 月亮"), std::string("tulip anvil ferry"), longest}) {
            book_.must({"user", "password", "zhangwei"}, {.input = good});
            QCOMPARE(signInAs(server_, "zhangwei", good).status, 200);
        }
    }

    void anAppCountsOnceConfirmedAndEachCodeWorksOnce() {
        TestStaff user(book_, server_, "clerk", "careful");
        TestStaff elsewhere(server_, "careful");
        QCOMPARE(user.submit("/second-factor", json::object{{"password", "not mine"}}).code(), "wrong_password");
        const Answer offer = user.must("/second-factor", {{"password", staffPassword}});
        QCOMPARE(offer.text("/uri"),
                 "otpauth://totp/Counterfoil:careful?secret=" + offer.text("/secret") + "&issuer=Counterfoil");
        QVERIFY(offer.text("/qr/0").starts_with("11111110") && offer.text("/qr/1").ends_with("01000001"));
        const Authenticator app(offer.text("/secret"));
        QCOMPARE(user.submit("/second-factor/confirm", json::object{{"code", app.wrongCode()}}).code(), "wrong_code");
        QCOMPARE(signIn("careful").status, 200);

        const std::string first = app.code();
        user.must("/second-factor/confirm", {{"code", first}});
        QCOMPARE(elsewhere.get("/session").status, 401);
        QCOMPARE(meansOf("careful"), "password_and_app");
        QCOMPARE(user.submit("/second-factor", json::object{{"password", staffPassword}}).code(), "wrong_state");
        QCOMPARE(signIn("careful").code(), "code_needed");
        QCOMPARE(signIn("careful", first).code(), "wrong_code");
        const std::string next = app.code(1);
        QCOMPARE(post("/sign-in", {{"name", "careful"}, {"password", "not mine"}, {"code", next}}).status, 401);
        QCOMPARE(signIn("careful", next.substr(0, 3) + ' ' + next.substr(3)).status, 200);
        const TestServer another(book_);
        const json::object again{{"name", "careful"}, {"password", staffPassword}, {"code", next}};
        QCOMPARE(another.client().post("/staff/v1/sign-in", again).code(), "wrong_code");

        QCOMPARE(user.submit("/second-factor/remove", json::object{{"password", "not mine"}}).code(), "wrong_password");
        user.must("/second-factor/remove", {{"password", staffPassword}});
        QCOMPARE(signIn("careful").status, 200);
    }

    void wrongCodesMakeEveryAddressWait() {
        TestStaff user(book_, server_, "clerk", "phished");
        const Authenticator app = addApp(user);
        for (int guess = 0; guess < 5; ++guess, ++visitor_) {
            QCOMPARE(signIn("phished", app.wrongCode()).code(), "wrong_code");
        }
        QCOMPARE(signIn("phished", app.code(1)).status, 429);
        const store::Sql aMinutePasses("UPDATE second_factors SET last_wrong_at = last_wrong_at - 60000");
        book_.sql().execute(aMinutePasses);
        QCOMPARE(signIn("phished", app.wrongCode()).code(), "wrong_code");
        book_.sql().execute(aMinutePasses);
        QCOMPARE(signIn("phished", app.code(1)).status, 429);
        book_.sql().execute(aMinutePasses);
        QCOMPARE(signIn("phished", app.code(1)).status, 200);
    }

    void aResetMendsALostPhone() {
        TestStaff user(book_, server_, "clerk", "unlucky");
        addApp(user);
        book_.must({"user", "password", "unlucky"}, {.input = staffPassword});
        QCOMPARE(signIn("unlucky").code(), "code_needed");
        const std::string code = reset("unlucky");
        QCOMPARE(signIn("unlucky").status, 401);
        QCOMPARE(setPassword("unlucky", code).status, 200);
        QCOMPARE(signIn("unlucky").status, 200);
    }

    void theDatabaseHoldsNoCodeOrSecret() {
        TestStaff user(book_, server_, "clerk", "private");
        const Answer offer = user.must("/second-factor", {{"password", staffPassword}});
        const QByteArray code = QByteArray::fromStdString(invite("awaited"));
        const QByteArray kept = QByteArray::fromStdString(
            book_.sql()
                .value<std::string>(store::Sql("SELECT CONCAT((SELECT GROUP_CONCAT(digest) FROM one_time_codes), "
                                               "(SELECT GROUP_CONCAT(sealed_secret) FROM second_factors), "
                                               "(SELECT GROUP_CONCAT(details) FROM staff_log))"))
                .value());
        for (const QByteArray& secret :
             {Authenticator(offer.text("/secret")).secret(), code.left(14),
              QByteArray::fromStdString(offer.text("/secret")), code.left(14).replace("-", "")}) {
            QVERIFY(!kept.contains(secret));
        }
    }

    void aBookCanRequireASecondFactor() {
        TestStaff admin(book_, server_, "admin");
        TestStaff casual(book_, server_, "viewer", "casual");
        addApp(admin);
        QCOMPARE(admin.must("/second-factor/require", {{"password", staffPassword}}).json().at("required"), true);
        QCOMPARE(casual.get("/session").status, 401);
        QCOMPARE(admin.get("/session").status, 200);

        const Answer refused = signIn("casual");
        QCOMPARE(refused.code(), "second_factor_required");
        const Authenticator app(refused.text("/setup/secret"));
        QCOMPARE(signIn("casual", app.wrongCode()).code(), "wrong_code");
        QCOMPARE(signIn("casual", app.code()).status, 200);
        QVERIFY(!signIn("casual").json().contains("setup"));

        admin.must("/second-factor/remove", {{"password", staffPassword}});
        QCOMPARE(admin.get("/session").status, 401);
        QCOMPARE(signIn("admin").code(), "second_factor_required");
        book_.must({"second-factor", "lift"});
        QCOMPARE(signIn("admin").status, 200);
        QCOMPARE(signIn("casual").code(), "code_needed");
        book_.must({"verify"});
    }

    void aRestoreEndsCodes() {
        if (TestBook::livesOutside()) {
            QSKIP("It restores into a private database.");
        }
        invite("restored");
        const std::string folder = book_.scratch("restored");
        book_.must({"backup", book_.scratch("backup")});
        QVERIFY(runProgram(counterfoilProgram(), {"restore", book_.scratch("backup"), "--data", folder}).ok());
        const Ran users = runProgram(counterfoilProgram(), {"report", "users", "--format", "csv", "--data", folder});
        QVERIFY2(users.out.find("expired_code") != std::string::npos, users.describe());
        QCOMPARE(users.out.find("one_time_code"), std::string::npos);
    }
};

COUNTERFOIL_SUITE(CredentialsTest)

} // namespace counterfoil::test

#include "credentials_test.moc"
