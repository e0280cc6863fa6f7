#include "core/values/vocabulary.h"
#include "gui/widgets/language/tr.h"
#include "gui/widgets/language/words.h"
#include "tests/desk/demo_book.h"
#include "tests/desk/identifiers.h"
#include "tests/runner/suite.h"

#include <QApplication>
#include <QMenuBar>
#include <QTimer>

namespace counterfoil::test {

/// Opens every page and form on the demo's book. With DESK_SCREENSHOTS set to a folder, it saves a picture of each.
class ScreensTest : public QObject {
    Q_OBJECT

    /// Half of a 1366 x 768 screen, less a panel and a title bar.
    static constexpr QSize halfScreen{683, 660};

    DemoBook demo_;

    /// Until nothing is asked of the server or about to be, for enough turns of the event loop to lay it all out.
    static void settle(Seat& desk) {
        int quietTurns = 0;
        await(
            [&] {
                const bool busy =
                    desk->api().busy() || std::ranges::any_of(desk->findChildren<QTimer*>("settle"), &QTimer::isActive);
                quietTurns = busy ? 0 : quietTurns + 1;
                return quietTurns > 3;
            },
            "the answers");
    }

    static void photograph(QWidget& widget, const QString& name) {
        if (const QString folder = qEnvironmentVariable("DESK_SCREENSHOTS"); !folder.isEmpty()) {
            QVERIFY(widget.grab().save(QString("%1/%2-%3.png").arg(folder, QTest::currentDataTag(), name)));
        }
    }

    /// What is wrong with the lists, labels and buttons on show.
    static QStringList flawsIn(const QWidget& parent) {
        QStringList flaws;
        for (gui::TableView* table : parent.findChildren<gui::TableView*>()) {
            if (!table->isVisible()) {
                continue;
            }
            if (const auto& trouble = table->rows().trouble()) {
                flaws << table->objectName() + " failed: " + gui::worded(trouble->detail);
            }
            for (std::size_t at = 0; const Column& column : table->rows().columns()) {
                if (!vocabulary::columnTitles.contains(column.name) &&
                    !vocabulary::generalLedgerTitles.contains(column.name)) {
                    flaws << "untranslated column " + gui::qtext(column.name);
                }
                for (int row = 0; column.type == ColumnType::Word && row < table->rows().rowCount(); ++row) {
                    const auto* word = std::get_if<std::string>(&table->rows().rowAt(row)->at(at));
                    if (word != nullptr && !word->empty() && !vocabulary::fixedWords.contains(*word) &&
                        !vocabulary::fixedWords.contains(column.sense + '/' + *word) &&
                        !vocabulary::problemTexts.contains(*word)) {
                        flaws << "untranslated word " + gui::qtext(*word);
                    }
                }
                ++at;
            }
        }
        for (const QLabel* label : parent.findChildren<QLabel*>()) {
            if (label->textFormat() != Qt::PlainText || label->text().contains(gui::explain({"bad_answer"}))) {
                flaws << "label " + label->text();
            }
        }
        for (const QPushButton* button : parent.findChildren<QPushButton*>()) {
            if (button->isVisible() &&
                (button->width() < button->sizeHint().width() || !(button->focusPolicy() & Qt::TabFocus))) {
                flaws << "button " + button->text();
            }
        }
        if (gui::speaksChinese()) {
            flaws << bareIdentifiersIn(parent).replaceInStrings(QRegularExpression("^"), "identifier in ");
        }
        if (parent.width() < parent.minimumSizeHint().width()) {
            flaws << "narrower than what it holds";
        }
        flaws.removeDuplicates();
        return flaws;
    }

    static void inspect(Seat& desk, QWidget& widget, const QString& name) {
        settle(desk);
        photograph(widget, name);
        QFETCH(int, width);
        QStringList flaws = flawsIn(widget);
        const QSize needed = widget.minimumSizeHint().expandedTo(widget.size());
        if (needed.width() > width || needed.height() > halfScreen.height()) {
            flaws.prepend(QString("needs %1 x %2").arg(needed.width()).arg(needed.height()));
        }
        for (const QString& flaw : flaws.mid(0, 5)) {
            qWarning().noquote() << name << flaw;
        }
        QVERIFY2(flaws.empty(), qPrintable(name));
    }

    /// Every button that leads to a form ends in an ellipsis.
    static void inspectForms(Seat& desk, const QString& page) {
        const auto buttons = desk->findChild<QWidget*>(page + "-page")->findChildren<QPushButton*>();
        for (int number = 0; QPushButton * button : buttons) {
            if (button->isVisible() && button->isEnabled() && button->text().endsWith("…") &&
                button->text() != gui::Tr::tr("Export…")) {
                QTest::mouseClick(button, Qt::LeftButton);
                QDialog& form = find<QDialog>(*desk, {});
                if (!form.inherits("QFileDialog")) {
                    inspect(desk, form, QString("%1-form%2").arg(page).arg(++number));
                }
                delete &form;
            }
        }
    }

    /// The dialogs that no page's button leads to.
    void inspectDialogs(Seat& desk) const {
        const auto look = [&desk](const QString& name) {
            QDialog& shown = find<QDialog>(*desk, {});
            inspect(desk, shown, name);
            return &shown;
        };
        for (int number = 0; const QString& text : {gui::Tr::tr("Keyboard"), gui::Tr::tr("About Counterfoil"),
                                                    gui::Tr::tr("Change password")}) {
            for (QAction* action : desk->menuBar()->findChildren<QAction*>()) {
                if (action->text().startsWith(text)) {
                    action->trigger();
                }
            }
            delete look(QString("menu-form%1").arg(++number));
        }
        click(*desk, gui::Tr::tr("Export…"));
        delete look("export-form");

        const bool admin = desk->session().may(gui::Need::Administer);
        desk->go(admin ? gui::Place{"users"} : gui::Place{"accounts", {{"merchant", "teahouse"}}});
        settle(desk);
        find<gui::TableView>(*desk, admin ? "users" : "accounts").selectAll();
        click(*desk, admin ? gui::Tr::tr("Disable") : gui::Tr::tr("Freeze"));
        delete look("batch-form");
        gui::askBeforeLeaving(*desk, gui::lossOfTyping(), [] {});
        delete look("leaving-form");

        desk->go({"audit"});
        click(*desk, gui::Tr::tr("Verify the book"));
        QDialog& form = dialog(gui::Tr::tr("Verify the book"));
        fill(form, "checkpoints", "7:" + QString(64, 'a'));
        submit(form);
        see(*desk, gui::titleOf("detail"));
        delete look("failed-task-form");

        if (admin) {
            desk->go({"merchants"});
            click(*desk, gui::Tr::tr("Issue a key"));
            submit(dialog(gui::Tr::tr("Issue a key")));
            approveNewest(desk, demo_.scratch("demo"));
            secretShown(desk);
            delete look("secret-form");
        }
    }

private slots:
    /// Gives rows to the lists that the demo leaves empty.
    void initTestCase() {
        // GNOME's, the largest that a desktop starts with.
        QApplication::setFont(QFont(QApplication::font().family(), 11));
        const auto folder = demo_.scratch("demo");
        writeFile(demo_.scratch("count.csv"), "sku,quantity\ntea,5\nnothing,3\n");
        for (Arguments command : {Arguments{"reconcile", folder / "checkout-bill.csv", "--channel", "checkout"},
                                  {"import", "stock", demo_.scratch("count.csv"), "--merchant", "teahouse"}}) {
            command.insert(command.end(), {"--data", folder});
            QCOMPARE(runProgram(counterfoilProgram(), command).exitCode, 2);
        }
        std::string sales = "merchant,order_no,debit_account,credit_account,amount\n";
        for (int row = 0; row < 40; ++row) {
            sales += "bakery,I-" + std::to_string(row) + (row % 2 == 0 ? ",till,balance,8.80\n" : ",till,nowhere,1\n");
        }
        writeFile(demo_.scratch("sales.csv"), sales);
        Seat clerk = demo_.seat("clerk");
        clerk->go({"imports"});
        click(*clerk, "Import a file");
        QDialog& form = dialog("Import a file");
        fill(form, "file", demo_.scratch("sales.csv").c_str());
        submit(form);
        see(*clerk, "Waiting for an approver.");
    }

    void opensAsManyRowsAsTheOverviewCounts() {
        Seat desk = demo_.seat("approver");
        settle(desk);
        const auto links = find(*desk, "attention").findChildren<QPushButton*>();
        QVERIFY(links.size() >= 6);
        for (QPushButton* link : links) {
            const int counted = link->text().section(' ', -1).toInt();
            QTest::mouseClick(link, Qt::LeftButton);
            const QString page = gui::qtext(desk->place().page);
            settle(desk);
            // The demo's payouts fill more than one page.
            find<gui::TableView>(*desk, page).rows().fetchMore({});
            list(*desk, page, counted);
            desk->go({"overview"});
        }
    }

    void tellsABareIdentifierFromOneWithItsWording() {
        for (const char* bare :
             {"payout_paid", "balance", "staff/cf39", "账户：bank", "clearing:wechat", "汇总 fees", "clerk"}) {
            QVERIFY2(showsBareIdentifier(bare), bare);
        }
        for (const char* worded :
             {"银行存款 (bank)", "应付退款 (refunds_payable)", "手工录入 cf39", "录入错误 Keyed in by mistake"}) {
            QVERIFY2(!showsBareIdentifier(worded), worded);
        }
    }

    void showsEveryPageAndForm_data() {
        QTest::addColumn<QString>("user");
        QTest::addColumn<QString>("language");
        QTest::addColumn<QString>("scheme");
        QTest::addColumn<int>("width");
        QTest::newRow("en") << "approver" << "en" << "light" << halfScreen.width();
        QTest::newRow("zh") << "approver" << "zh_CN" << "light" << halfScreen.width();
        QTest::newRow("zh-admin-dark") << "admin" << "zh_CN" << "dark" << halfScreen.width();
        if (qEnvironmentVariableIsSet("DESK_SCREENSHOTS")) {
            QTest::newRow("zh-wide") << "approver" << "zh_CN" << "light" << 1280;
            QTest::newRow("en-wide") << "approver" << "en" << "light" << 1280;
            QTest::newRow("en-admin-dark") << "admin" << "en" << "dark" << halfScreen.width();
        }
    }

    void showsEveryPageAndForm() {
        QFETCH(QString, user);
        QFETCH(QString, language);
        QFETCH(QString, scheme);
        gui::useLanguage(language);
        gui::useScheme(scheme);
        {
            const gui::Shell signedOut({});
            photograph(dialog(gui::Tr::tr("Sign in to Counterfoil")), "sign-in-form");
        }
        Seat desk = demo_.seat(user);
        QFETCH(int, width);
        desk->resize(width, halfScreen.height());
        for (const gui::Section& section : gui::sectionsFor(desk->session())) {
            for (const gui::PageEntry& page : section.pages) {
                desk->go({page.name});
                inspect(desk, *desk, gui::qtext(page.name));
                inspectForms(desk, gui::qtext(page.name));
            }
        }
        desk->go({"reports"});
        const auto& reports = find<QComboBox>(*desk, "report");
        for (int at = 0; at < reports.count(); ++at) {
            choose(*desk, "report", reports.itemText(at));
            inspect(desk, *desk, "report-" + reports.itemData(at).toString());
        }
        desk->go({"merchant", {{"merchant", "teahouse"}}});
        inspect(desk, *desk, "one-merchant");
        for (const char* kind : {"manual", "payment", "payout_paid", "setting", "settlement"}) {
            desk->go({"vouchers", {{"kind", kind}}});
            inspect(desk, *desk, QString("voucher-") + kind);
        }
        desk->go({"attempts", {{"state", "conflict"}}});
        inspect(desk, *desk, "conflict");
        desk->go({"vouchers", {{"search", demo_.note("sent_again").toStdString()}}});
        inspect(desk, *desk, "sent-again");
        desk->go({"vouchers", {{"search", demo_.note("paid_twice").toStdString()}}});
        inspect(desk, *desk, "paid-twice");
        inspectDialogs(desk);
    }
};

COUNTERFOIL_SUITE(ScreensTest)

} // namespace counterfoil::test

#include "screens_test.moc"
