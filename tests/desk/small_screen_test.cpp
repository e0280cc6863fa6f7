#include "tests/desk/workplace.h"
#include "tests/runner/suite.h"

#include <QApplication>
#include <QScreen>
#include <QStatusBar>
#include <QTemporaryDir>

namespace counterfoil::test {

/// Windows that would be larger than the screen. The suite `screens` measures every page and form.
class SmallScreenTest : public QObject {
    Q_OBJECT

    /// 1366 x 768, less a task bar.
    static constexpr QSize desktop{1366, 728};

    static bool isOnScreen(const QWidget& widget) {
        return widget.screen()->availableGeometry().contains(QRect(widget.mapToGlobal(QPoint()), widget.size()));
    }

    static void runAgainOnTheSmallScreen() {
        const QTemporaryDir folder;
        const json::object screen{{"width", desktop.width()}, {"height", desktop.height()}};
        writeFile(folder.filePath("screen.json").toStdString(),
                  json::serialize(json::object{{"screens", json::array{screen}}}));
        const std::string platform = "offscreen:configfile=" + folder.filePath("screen.json").toStdString();
        const Ran ran = runProgram(QCoreApplication::applicationFilePath().toStdString(), {"small_screen"},
                                   {.environment = {{"QT_QPA_PLATFORM", platform}}});
        QVERIFY2(ran.ok(), (ran.out + ran.describe().toStdString()).c_str());
    }

private slots:
    /// Qt reads the screen's size once, so this runs itself again in a process that has a small one.
    void keepsTheStatusBarAndEveryButtonOnIt() {
        if (!qEnvironmentVariable("QT_QPA_PLATFORM").contains("configfile")) {
            runAgainOnTheSmallScreen();
            return;
        }
        QCOMPARE(QApplication::primaryScreen()->availableSize(), desktop);
        const Workplace at({"clerk"});
        TestMerchant shop(at.book, at.server);
        const std::int64_t seq = shop.mustPost(transferOf("T-1", "funding", "balance", 5)).number("/seq");
        TestStaff clerk(at.server, "clerk");
        clerk.must("/drafts", {{"reverse", seq}, {"memo", QString("wordy ").repeated(680).trimmed().toStdString()}});

        gui::Shell shell({gui::qtext(at.server.url()), {}, clerk.sessionToken()});
        await([&] { return shell.window() != nullptr && QTest::qWaitForWindowExposed(shell.window()); }, "the window");
        gui::Window& window = *shell.window();
        QVERIFY(isOnScreen(*window.statusBar()));
        constexpr int titleBar = 36;
        QVERIFY(window.isMaximized() || window.height() + titleBar <= desktop.height());

        window.go({"drafts"});
        click(window, "Withdraw");
        QDialog& form = dialog("Withdraw");
        QVERIFY(form.height() + titleBar <= desktop.height());
        QVERIFY(isOnScreen(find<QPushButton>(form, "submit")));
        submit(form);
        see(window, "Withdrawn by its maker.");
        QVERIFY(isOnScreen(*window.statusBar()));
    }
};

COUNTERFOIL_SUITE(SmallScreenTest)

} // namespace counterfoil::test

#include "small_screen_test.moc"
