#include "gui/client/desk_tokens.h"
#include "gui/screens/credentials.h"
#include "gui/screens/shell.h"
#include "gui/widgets/language/tr.h"
#include "gui/widgets/language/words.h"
#include "tests/desk/hands.h"
#include "tests/runner/suite.h"
#include "tests/support/authenticator.h"

#include <QApplication>
#include <QDir>
#include <QFileDialog>
#include <QFontMetrics>
#include <QSettings>
#include <QSslSocket>
#include <QTextLayout>

namespace counterfoil::test {

using gui::Tr;

/// A Chinese user's day on the installed desk. The script `run` beside this file provides the demo's book over TLS.
class InstalledTest : public QObject {
    Q_OBJECT

    const QString server_ = qEnvironmentVariable("DESK_SERVER");
    const QDir kept_{qEnvironmentVariable("DESK_SCREENSHOTS")};
    const QJsonValue notes_ = gui::parseJson(contentOf(qEnvironmentVariable("DESK_NOTES")));
    std::optional<gui::Shell> shell_;

    static QByteArray contentOf(const QString& path) {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    QDialog& signInForm(const QString& user, const QString& caFile) {
        shell_.emplace(gui::Shell::Start{server_});
        QDialog& form = dialog(Tr::tr("Sign in to Counterfoil"));
        fill(form, "name", user);
        fill(form, "password", notes_["passwords"][user].toString());
        fill(form, "ca_file", caFile);
        return form;
    }

    gui::Window& signIn(const QString& user, const QString& caFile = R"(C:\证书\ca.pem)") {
        submit(signInForm(user, caFile));
        gui::Window& desk = *shell_->window();
        desk.activateWindow();
        await([&] { return QApplication::activeWindow() == &desk; }, "the window");
        return desk;
    }

    void photograph(QWidget& widget, const QString& name) {
        // An answer often leads to another call.
        for (int round = 0; round < 3; ++round) {
            QTest::qWait(50);
            await([this] { return shell_->window() == nullptr || !shell_->window()->api().busy(); }, "the answers");
        }
        QVERIFY(widget.grab().save(kept_.filePath(name + ".png")));
    }

private slots:
    void initTestCase() {
        // QtTest cannot reach into Windows' own.
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        QCoreApplication::setOrganizationName("counterfoil");
        gui::useLanguage("zh_CN");
        gui::useScheme("light");
    }

    void cleanup() { shell_.reset(); }

    void bringsWhatQtNeeds() {
        QCOMPARE(QGuiApplication::platformName(), "windows");
        QCOMPARE(QSslSocket::activeBackend(), "schannel");
        QCOMPARE(QCoreApplication::translate("QPlatformTheme", "Cancel"), "取消");
        QVERIFY(QFontMetrics(QApplication::font()).inFont(u'账'));
        // Text in a font with wild metrics falls outside its field.
        QTextLayout typed("CNY 30.00", QApplication::font());
        typed.beginLayout();
        QVERIFY(typed.createLine().height() < 2 * QFontInfo(QApplication::font()).pixelSize());
    }

    void trustsAServerOnlyThroughItsAuthority() {
        for (const char* wrong : {"", R"(C:\证书\another.pem)"}) {
            QDialog& form = signInForm("viewer", wrong);
            click(form, Tr::tr("Sign in"));
            see(form, gui::explain({std::string(gui::fault::untrusted)}));
            photograph(form, "untrusted");
        }
        const QString asExplorerCopiesIt = "\"C:\\证书\\ca.cer\"";
        QCOMPARE(signIn("viewer", asExplorerCopiesIt).session().zone.name(), "Asia/Shanghai");
        QCOMPARE(gui::deskTokensOf("viewer").size(), 1);
        QVERIFY(QSettings().fileName().startsWith(R"(\HKEY_CURRENT_USER\)"));
    }

    void findsAVoucherThatWasSentAgain() {
        gui::Window& desk = signIn("viewer");
        press(Qt::CTRL | Qt::Key_K);
        type(notes_["sent_again"].toString());
        press(Qt::Key_Return);
        QCOMPARE(cell(list(desk, "entries", 2), 0, "debit"), "300.00");
        photograph(desk, "sent-again");
    }

    void booksABankChargeWithItsReceiptAndASecondPerson() {
        const QString receipt = kept_.filePath("银行回单.jpg");
        QVERIFY(QPixmap(":/icons/counterfoil-desk.png").save(receipt));
        signIn("clerk");
        press(Qt::CTRL | Qt::SHIFT | Qt::Key_N);
        QDialog& form = dialog(Tr::tr("New manual voucher"));
        for (const auto& [name, text] : {std::pair("summary1", "一月账户管理费"),
                                         {"account1", "bank_charges"},
                                         {"debit1", "３０"},
                                         {"account2", "bank"},
                                         {"credit2", "="}}) {
            fill(form, name, text);
        }
        see(form, Tr::tr("Balanced"));
        click(form, "添加附件");
        await([&] { return shown<QFileDialog>(form) != nullptr; }, "a file dialog");
        auto& path = find<QLineEdit>(*shown<QFileDialog>(form), "fileNameEdit");
        path.setText(QDir::toNativeSeparators(receipt));
        QTest::keyClick(&path, Qt::Key_Return);
        see(form, "银行回单.jpg");
        photograph(form, "bank-charge");
        submit(form);

        gui::Window& desk = signIn("approver");
        desk.go({"proposals"});
        see(desk, "一月账户管理费");
        press(Qt::Key_F2);
        await([&] { return shown<gui::Form>(desk) != nullptr; }, "the approval");
        submit(*shown<gui::Form>(desk));
        desk.go({"vouchers", {{"kind", "manual"}}});
        see(desk, "一月账户管理费");
        QCOMPARE(cell(list(desk, "entries", 2), 0, "debit"), "30.00");
        photograph(desk, "bank-charge-posted");
    }

    void exportsToAFolderWithAChineseName() {
        QVERIFY(kept_.mkdir("财务部 一月"));
        gui::Window& desk = signIn("clerk");
        desk.go({"reports", {{"report", "trial-balance"}}});
        for (const auto& [format, start] : {std::pair("xlsx", "PK"), {"pdf", "%PDF"}, {"csv", "\xef\xbb\xbf"}}) {
            const QString title = Tr::tr("Export: %1").arg(gui::wordFor("trial-balance"));
            const QString file = QDir::toNativeSeparators(kept_.filePath(QString("财务部 一月/科目余额表.") + format));
            click(desk, Tr::tr("Export…"));
            QDialog& form = dialog(title);
            choose(form, "format", gui::wordFor(format));
            submit(form);
            saveTo(file.toStdU16String());
            QVERIFY2(contentOf(file).startsWith(start), format);
            photograph(dialog(title), "exported");
            click(dialog(title), Tr::tr("Close"));
        }
    }

    void signsInWithASecondFactor() {
        gui::openSecondFactor(signIn("auditor"));
        QDialog& asking = dialog(Tr::tr("Add a second factor"));
        fill(asking, "password", notes_["passwords"]["auditor"].toString());
        submit(asking);
        QDialog& setup = dialog(Tr::tr("Set up the app"));
        const Authenticator app(find<QLabel>(setup, "key").text().toStdString());
        photograph(setup, "app-setup");
        fill(setup, "code", app.code().c_str());
        submit(setup);

        QDialog& form = signInForm("auditor", R"(C:\证书\ca.pem)");
        click(form, Tr::tr("Sign in"));
        fill(form, "code", app.code(1).c_str());
        photograph(form, "app-code");
        submit(form);
        QCOMPARE(shell_->window()->session().user, "auditor");
    }

    void showsEveryPage() {
        for (const auto& [user, scheme] : {std::pair("approver", "light"), {"admin", "dark"}}) {
            gui::useScheme(scheme);
            gui::Window& desk = signIn(user);
            for (const gui::Section& section : gui::sectionsFor(desk.session())) {
                for (const gui::PageEntry& page : section.pages) {
                    desk.go({page.name});
                    photograph(desk, QString("%1-%2").arg(user, gui::qtext(page.name)));
                    QVERIFY2(!textIn(desk).contains(gui::explain({std::string(gui::fault::badAnswer)})),
                             page.name.c_str());
                }
            }
        }
    }
};

COUNTERFOIL_SUITE(InstalledTest)

} // namespace counterfoil::test

#include "installed_test.moc"
