#include "gui/widgets/language/tr.h"
#include "tests/desk/workplace.h"
#include "tests/runner/suite.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QListWidget>
#include <QSettings>

namespace counterfoil::test {

/// Signing in, sessions, and what an admin does.
class SigningInTest : public QObject {
    Q_OBJECT

    Workplace at_{{"admin", "clerk"}};

    static QDialog& signInAs(const QString& user, const QString& password) {
        QDialog& form = dialog("Sign in to Counterfoil");
        fill(form, "name", user);
        fill(form, "password", password);
        press(Qt::Key_Return);
        return form;
    }

    /// A narrow window leaves out the role.
    static void seeSignedIn(gui::Shell& shell, const QString& userAndRole) {
        shell.window()->resize(1280, 800);
        see(*shell.window(), userAndRole);
    }

    static void pickFromMenu(Seat& desk, const QString& text) {
        const auto actions = desk->findChildren<QAction*>();
        (*std::ranges::find(actions, text, &QAction::text))->trigger();
    }

private slots:
    void saysWhenThePasswordIsWrong() {
        const gui::Shell shell({QString::fromStdString(at_.server.url())});
        see(signInAs("clerk", "not the password"), "The user name or the password is wrong.");
    }

    void allowsPlainHttpOnlyOnThisComputer() {
        for (const char* address :
             {"http://localhost:8470", "http://127.0.0.9", "http://[::1]:1", "https://a.example"}) {
            QCOMPARE(gui::Endpoint(address, {}).url().toString(), address);
        }
        QCOMPARE(gui::Endpoint("a.example:8470", {}).url().scheme(), "https");
        for (const char* address : {"http://a.example", "http://192.0.2.1", "http://localhost.example",
                                    "HTTP://a.example", "http://127.0.0.1@a.example", "ftp://localhost", ""}) {
            QVERIFY_THROWS_EXCEPTION(gui::Endpoint::Refused, gui::Endpoint(address, {}));
        }
    }

    void trustsAServerOnlyThroughItsCaFile() {
        const auto certificate = at_.book.scratch("certificate.pem");
        const auto key = at_.book.scratch("key.pem");
        QVERIFY(runProgram("openssl", {"req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=desk", "-addext",
                                       "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate})
                    .ok());
        const TestServer secure(at_.book, {"--tls-cert", certificate, "--tls-key", key});
        gui::Shell shell({QString::fromStdString(secure.url())});
        QDialog& form = signInAs("clerk", staffPassword.c_str());
        see(form, "A secure connection could not be made, so nothing was sent.");
        fill(form, "ca_file", certificate.c_str());
        submit(form);
        seeSignedIn(shell, "clerk (Clerk)");
    }

    void keepsAnOpenFormThroughTheEndOfASession() {
        Seat desk(at_.server.url(), "admin");
        desk->go({"merchants"});
        click(*desk, "New merchant");
        QDialog& form = dialog("New merchant");
        fill(form, "merchant", "teahouse");
        fill(form, "fee_bps", "0.6");
        at_.book.must({"user", "password", "admin"}, {.input = staffPassword});
        click(form, "Add the merchant");

        QDialog& again = dialog("Your session has ended");
        QVERIFY(!desk->centralWidget()->isVisible());
        fill(again, "password", staffPassword.c_str());
        submit(again);
        QCOMPARE(find<QLineEdit>(form, "merchant").text(), "teahouse");
        submit(form);

        approveNewest(desk, at_.book.folder());
        QDialog& key = secretShown(desk);
        click(key, "Copy");
        click(key, "Close");
        desk->go({"merchants"});
        QCOMPARE(at_.server.client(QApplication::clipboard()->text().toStdString()).get("/v1/accounts/balance").status,
                 200);
        QCOMPARE(cell(list(*desk, "merchants", 1), 0, "fee_bps"), "0.60%");
    }

    void letsAnAdminManageKeysAccountsChannelsAndUsers() {
        const std::string key = at_.book.addMerchant("bakery");
        Seat desk(at_.server.url(), "admin");
        const auto act = [&](const QString& verb, const QMap<QString, QString>& typed = {}) {
            click(*desk, verb);
            QDialog& form = dialog(verb);
            for (const auto& [name, text] : typed.asKeyValueRange()) {
                name == "type" || name == "role" ? choose(form, name, text) : fill(form, name, text);
            }
            submit(form);
        };
        desk->go({"merchants", {{"search", "bakery"}}});
        list(*desk, "keys", 1);
        act("Set the fee", {{"fee_bps", "1.25"}});
        approveNewest(desk, at_.book.folder());
        QCOMPARE(cell(list(*desk, "merchants", 1), 0, "fee_bps"), "1.25%");
        act("Revoke the key");
        QCOMPARE(at_.server.client(key).get("/v1/accounts/balance").status, 401);

        desk->go({"accounts", {{"merchant", "bakery"}}});
        list(*desk, "accounts", 1);
        act("Set the overdraft", {{"overdraft", "2,000"}});
        approveNewest(desk, at_.book.folder());
        QCOMPARE(cell(list(*desk, "accounts", 1), 0, "overdraft"), "2,000.00");

        desk->go({"platform-accounts"});
        act("New platform account", {{"account", "advertising"}, {"type", "Expense"}, {"gl_code", "6601"}});
        desk->go({"accounts", {{"search", "advertising"}}});
        QCOMPARE(cell(list(*desk, "accounts", 1), 0, "gl_code"), "Selling expenses (6601)");

        desk->go({"channels"});
        act("New channel", {{"channel", "checkout"}, {"type", "Another provider"}});
        approveNewest(desk, at_.book.folder());
        QDialog& secret = secretShown(desk);
        QVERIFY(find<QLineEdit>(secret, "secret").text().startsWith("whsec_"));
        click(secret, "Close");

        desk->go({"users"});
        act("New user", {{"user", "aaa"}, {"role", "Auditor"}});
        approveNewest(desk, at_.book.folder());
        clickRow(list(*desk, "users", 3), 2);
        act("Disable");
        QCOMPARE(cell(list(*desk, "users", 3), 2, "role") + ' ' + cell(list(*desk, "users", 3), 2, "state"),
                 "Auditor Disabled");

        desk->go({"staff-log", {{"search", "aaa"}}});
        QCOMPARE(cell(list(*desk, "staff-log", 2), 0, "action"), "User disabled");
    }

    void changesTheUsersOwnPassword() {
        at_.addUser("forgetful", "viewer");
        Seat desk(at_.server.url(), "forgetful");
        pickFromMenu(desk, "Change password…");
        QDialog& form = dialog("Change password");
        fill(form, "old_password", staffPassword.c_str());
        fill(form, "password", " 新的密码 with spaces ");
        fill(form, "again", "something else");
        click(form, "Change password");
        see(form, "The two passwords differ.");
        fill(form, "again", " 新的密码 with spaces ");
        submit(form);
        QCOMPARE(test::signInAs(at_.server, "forgetful", " 新的密码 with spaces ").status, 200);
    }

    /// The guesses come from the desk's own address, and go on until the moment that it signs in.
    void signsInOnAKnownDeskWhileOthersGuess() {
        at_.addUser("hunted", "viewer");
        const QString changed = "a better password";
        {
            Seat first(at_.server.url(), "hunted");
            pickFromMenu(first, "Change password…");
            QDialog& form = dialog("Change password");
            fill(form, "old_password", staffPassword.c_str());
            fill(form, "password", changed);
            fill(form, "again", changed);
            submit(form);
        }
        const TestServer other(at_.book);
        gui::Shell shell({QString::fromStdString(other.url())});
        QDialog& form = dialog("Sign in to Counterfoil");
        fill(form, "name", "hunted");
        fill(form, "password", changed);
        await([&] { return test::signInAs(other, "hunted", "a guess").status == 429; }, "the guesser to be slowed");
        submit(form);
        seeSignedIn(shell, "hunted (Viewer)");
        QVERIFY(!QFile::permissions(QSettings().fileName()).testFlag(QFile::ReadOther));
    }

    void hidesWhatARoleCannotDo() {
        Seat desk(at_.server.url(), "clerk");
        QVERIFY(find<QListWidget>(*desk, "sidebar").findItems("Audit", Qt::MatchExactly).empty());
        desk->go({"merchants"});
        see(*desk, "Rows:");
        QVERIFY(buttonIn(*desk, "New merchant") == nullptr);
    }

    void changesLanguageInPlaceAndSignsOut() {
        Seat desk(at_.server.url(), "clerk");
        desk->go({"accounts", {{"search", "bank"}}});
        pickFromMenu(desk, "简体中文");
        desk->resize(1280, 800);
        see(*desk, "clerk（制单员）");
        QCOMPARE(cell(list(*desk, "accounts", 2), 0, "type"), "资产");
        pickFromMenu(desk, "English");

        const auto sessions = [&] { return at_.book.report("sessions").size(); };
        const auto before = sessions();
        pickFromMenu(desk, "Sign out");
        QCOMPARE(find<QLineEdit>(dialog("Sign in to Counterfoil"), "name").text(), "clerk");
        await([&] { return sessions() == before - 1; }, "the session to end");
    }
};

COUNTERFOIL_SUITE(SigningInTest)

} // namespace counterfoil::test

#include "signing_in_test.moc"
