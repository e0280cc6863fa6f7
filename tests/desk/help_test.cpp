#include "gui/screens/help.h"
#include "gui/widgets/language/tr.h"
#include "gui/widgets/manual/manual_text.h"
#include "gui/widgets/manual/manual_view.h"
#include "gui/widgets/manual/manual_window.h"
#include "tests/desk/workplace.h"
#include "tests/runner/suite.h"

#include <QApplication>
#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTemporaryDir>
#include <QTextBlock>
#include <QXmlStreamReader>

namespace counterfoil::test {

/// The manual that F1 opens. The suite service/manual follows the links in the files themselves.
class HelpTest : public QObject {
    Q_OBJECT

    QTemporaryDir settings_;

    static QWidget& manualOnShow() {
        await([] { return QApplication::activeWindow() && QApplication::activeWindow()->objectName() == "manual"; },
              "the manual");
        return *QApplication::activeWindow();
    }

    static gui::ManualView& viewIn(const QWidget& manual) { return *manual.findChild<gui::ManualView*>(); }

    static QString topLineOf(const gui::ManualView& view) { return view.cursorForPosition({30, 12}).block().text(); }

    static void forEachRun(const QTextDocument& document,
                           const std::function<void(const QTextCursor&, const QTextCharFormat&)>& look) {
        for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
            for (const QTextLayout::FormatRange& range : block.textFormats()) {
                QTextCursor run(block);
                run.setPosition(block.position() + range.start);
                run.setPosition(run.position() + range.length, QTextCursor::KeepAnchor);
                look(run, range.format);
            }
        }
    }

    static void clickLinkTo(gui::ManualView& view, const QString& ending) {
        QTextCursor link;
        forEachRun(*view.document(), [&](const QTextCursor& run, const QTextCharFormat& format) {
            if (link.isNull() && format.anchorHref().endsWith(ending)) {
                link = run;
            }
        });
        QVERIFY2(!link.isNull(), qPrintable(ending));
        link.setPosition(link.selectionStart() + 1);
        view.setTextCursor(link);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.cursorRect(link).center());
    }

    static QString sourceOf(const QUrl& page) {
        return QString::fromStdString(readFile(sourceDir() / page.path().mid(1).toStdString()));
    }

    /// Its headings' levels, code blocks, table rows and numbered steps.
    static QStringList skeletonOf(const QUrl& page) {
        static const QRegularExpression bones("(?m)^```[^`]*```|^#+ |^ *\\||^\\d+\\. ");
        QStringList found;
        for (const QRegularExpressionMatch& bone : bones.globalMatch(sourceOf(page))) {
            found << bone.captured();
        }
        return found;
    }

    /// Every `source`, or every `translation`, without the marks of menus.
    static QSet<QString> desksWords(const QString& element) {
        static const QRegularExpression marks("\\(&.\\)|&|…");
        QSet<QString> words;
        for (const char* file : {"desk_zh_CN.ts", "server_zh_CN.ts"}) {
            QXmlStreamReader xml(QByteArray::fromStdString(readFile(sourceDir() / "resources/translations" / file)));
            while (!xml.atEnd()) {
                if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == element) {
                    words << xml.readElementText().remove(marks);
                }
            }
        }
        return words;
    }

    static void inBothLanguages() {
        QTest::addColumn<QString>("language");
        QTest::newRow("en") << "en";
        QTest::newRow("zh") << "zh_CN";
    }

private slots:
    void init() { useFreshSettings(settings_.path().toStdString()); }
    void cleanup() {
        gui::openManual().close();
        gui::useLanguage("en");
    }

    void opensInTheDesksLanguageEvenOverAForm() {
        const Workplace at({"clerk"});
        Seat desk(at.server.url(), "clerk");
        press(Qt::Key_F1);
        QCOMPARE(topLineOf(viewIn(manualOnShow())), "The desk");

        gui::useLanguage("zh_CN");
        gui::showKeyboardHelp(&*desk);
        const QDialog& form = dialog("快捷键");
        press(Qt::Key_F1);
        QCOMPARE(topLineOf(viewIn(manualOnShow())), "财务人员手册");
        press(Qt::Key_Escape);
        QVERIFY(form.isVisible());
    }

    void followsLinksAndContentsAndComesBack() {
        gui::openManual().resize(1000, 600);
        gui::ManualView& view = viewIn(manualOnShow());
        clickLinkTo(view, "controllers.md#volume");
        QCOMPARE(view.page().fileName(), "controllers.md");
        QCOMPARE(topLineOf(view), "Volume");

        auto& contents = find<QListWidget>(manualOnShow(), "sidebar");
        const QListWidgetItem* line = contents.findItems("The bank", Qt::MatchExactly).at(0);
        contents.scrollToItem(line);
        QTest::mouseClick(contents.viewport(), Qt::LeftButton, {}, contents.visualItemRect(line).center());
        QCOMPARE(topLineOf(view), "The bank");

        press(QKeySequence("Alt+Left"));
        QCOMPARE(topLineOf(view), "Volume");
        click(manualOnShow(), "← Back");
        QCOMPARE(view.page().fileName(), "staff.md");
        QVERIFY(view.verticalScrollBar()->value() > 0 && !view.canGoBack());
    }

    void findsWordsOnOtherPages() {
        gui::useLanguage("zh_CN");
        const gui::ManualView& view = viewIn(gui::openManual());
        fill(manualOnShow(), "find", "过次页");
        press(Qt::Key_Return);
        QCOMPARE(view.page().fileName(), "papers.md");
        QCOMPARE(view.textCursor().selectedText(), "过次页");
        QVERIFY(view.viewport()->rect().intersects(view.cursorRect()));
        fill(manualOnShow(), "find", "no such words");
        press(Qt::Key_Return);
        see(manualOnShow(), "未找到");
    }

    void everyPageFitsHalfAScreenAndKeepsItsLinksInside_data() { inBothLanguages(); }
    void everyPageFitsHalfAScreenAndKeepsItsLinksInside() {
        QFETCH(QString, language);
        gui::useLanguage(language);
        QWidget& manual = gui::openManual();
        manual.resize(683, 660);
        QCOMPARE(manualOnShow().width(), 683);
        gui::ManualView& view = viewIn(manual);
        QSet<QUrl> links;
        for (const QUrl& page : gui::manualPages()) {
            view.visit(page);
            QVERIFY2(view.horizontalScrollBar()->maximum() == 0, qPrintable(page.path()));
            // Beside Chinese punctuation, Markdown may not take the marks of bold text for what they are.
            QVERIFY2(!view.toPlainText().remove("****3000").contains("**"), qPrintable(page.path()));
            forEachRun(*view.document(),
                       [&](const QTextCursor&, const QTextCharFormat& format) { links << QUrl(format.anchorHref()); });
        }
        links.remove({});
        QVERIFY(links.size() > 20);
        for (const QUrl& link : links) {
            QTextDocument target;
            gui::readManualPage(link, target);
            const auto isMeant = [&](const gui::Heading& heading) {
                return !link.hasFragment() || heading.anchor == link.fragment(QUrl::FullyDecoded);
            };
            QVERIFY2(link.scheme() == "qrc" && std::ranges::any_of(gui::headingsOf(target), isMeant),
                     qPrintable(link.toString()));
        }
    }

    void linksFollowAChangeToTheDark() {
        gui::ManualView& view = viewIn(gui::openManual());
        gui::useScheme("dark");
        const auto linkColour = [&] {
            return view.document()->find("Concepts", 0, QTextDocument::FindCaseSensitively).charFormat().foreground();
        };
        await([&] { return linkColour() == gui::colourOf(Tone::Accent); }, "the dark scheme's links");
    }

    void eachChinesePageHasTheShapeOfItsEnglishOne() {
        const std::vector<QUrl> english = gui::manualPages();
        gui::useLanguage("zh_CN");
        const std::vector<QUrl> chinese = gui::manualPages();
        QCOMPARE(QDir(sourceDir() / "docs/zh_CN").entryList(QDir::Files).size(), std::ssize(chinese));
        for (std::size_t at = 0; at < chinese.size(); ++at) {
            QVERIFY2(skeletonOf(chinese[at]) == skeletonOf(english[at]), qPrintable(chinese[at].path()));
        }
    }

    /// Bold text is either a whole sentence, or something that the desk shows.
    void namesOnlyWhatTheDeskShows_data() { inBothLanguages(); }
    void namesOnlyWhatTheDeskShows() {
        QFETCH(QString, language);
        gui::useLanguage(language);
        const QSet<QString> words = desksWords(gui::speaksChinese() ? "translation" : "source");
        const QRegularExpression code("`[^`]*`");
        const QRegularExpression bold(R"(\*\*([^*]+)\*\*)");
        const QRegularExpression sentenceEnd("[.。]$");
        QStringList named;
        for (const QUrl& page : gui::manualPages()) {
            for (const QRegularExpressionMatch& match : bold.globalMatch(sourceOf(page).remove(code))) {
                if (!match.captured(1).contains(sentenceEnd)) {
                    named += match.captured(1).simplified().split(" > ");
                }
            }
        }
        QVERIFY(named.size() > 100);
        named.removeIf([&](const QString& label) { return words.contains(label); });
        QCOMPARE(named.join(", "), "");
    }
};

COUNTERFOIL_SUITE(HelpTest)

} // namespace counterfoil::test

#include "help_test.moc"
