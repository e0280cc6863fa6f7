#include "gui/screens/credentials.h"
#include "tests/desk/workplace.h"
#include "tests/runner/suite.h"
#include "tests/support/authenticator.h"

namespace counterfoil::test {

/// A user's first password, and their second factor.
class OwnPasswordTest : public QObject {
    Q_OBJECT

    Workplace at_{{"admin", "clerk"}};
    const QString url_ = QString::fromStdString(at_.server.url());

    static QDialog& startSigningIn(const QString& user) {
        QDialog& form = dialog("Sign in to Counterfoil");
        fill(form, "name", user);
        fill(form, "password", staffPassword.c_str());
        press(Qt::Key_Return);
        return form;
    }

    static void givePassword(const QString& title) {
        QDialog& form = dialog(title);
        fill(form, "password", staffPassword.c_str());
        submit(form);
    }

    static Authenticator appShownIn(const QDialog& form) {
        const QLabel& picture = find<QLabel>(form, "qr");
        await([&] { return picture.height() >= picture.pixmap().height() && !picture.pixmap().isNull(); }, "the code");
        return Authenticator(find<QLabel>(form, "key").text().toStdString());
    }

private slots:
    void setsAFirstPasswordWithAOneTimeCode() {
        const std::string code =
            stringOf(at_.book.must({"user", "invite", "lin", "--role", "clerk"}).json().at("code"));
        gui::Shell shell({url_});
        QDialog& signIn = dialog("Sign in to Counterfoil");
        click(signIn, "I have a one-time code");
        QDialog& form = dialog("Set your password");
        const auto choosePassword = [&form](const QString& password) {
            fill(form, "password", password);
            fill(form, "again", password);
        };
        fill(form, "name", "lin");
        fill(form, "code", code.c_str());
        choosePassword("password123");
        click(form, "Set your password");
        see(form, "too easy to guess");
        choosePassword(staffPassword.c_str());
        submit(form);

        see(signIn, "Your password is set.");
        fill(signIn, "password", staffPassword.c_str());
        submit(signIn);
        QCOMPARE(shell.window()->session().user, "lin");
    }

    void addsAnAppAndSignsInWithItsCode() {
        std::optional<Authenticator> app;
        {
            Seat desk(at_.server.url(), "clerk");
            gui::openSecondFactor(*desk);
            givePassword("Add a second factor");
            QDialog& setup = dialog("Set up the app");
            app = appShownIn(setup);
            type(app->code().c_str());
            submit(setup);
            see(*desk, "Your second factor is on.");
        }
        gui::Shell shell({url_});
        QDialog& form = startSigningIn("clerk");
        see(form, "Type the code that your authenticator app shows.");
        QVERIFY(shown<QLabel>(form, "qr") == nullptr);
        type(app->wrongCode().c_str());
        press(Qt::Key_Return);
        see(form, "The code is wrong.");
        type(app->code(1).c_str());
        submit(form);

        gui::openSecondFactor(*shell.window());
        givePassword("Remove the second factor");
        see(*shell.window(), "Your second factor is removed.");
    }

    void setsUpAnAppWhileSigningInOnceTheBookRequiresIt() {
        Seat desk(at_.server.url(), "admin");
        desk->go({"users"});
        click(*desk, "Require a second factor");
        givePassword("Require a second factor");

        QDialog& again = dialog("Your session has ended");
        fill(again, "password", staffPassword.c_str());
        click(again, "Sign in");
        see(again, "This book requires a second factor.");
        fill(again, "code", appShownIn(again).code().c_str());
        submit(again);
        await([&] { return cell(find<gui::TableView>(*desk, "users"), 0, "signs_in_with") == "Password and app"; },
              "the admin's app");
    }
};

COUNTERFOIL_SUITE(OwnPasswordTest)

} // namespace counterfoil::test

#include "own_password_test.moc"
