#include "tests/files/files.h"
#include "tests/runner/suite.h"

#include <QRegularExpression>

#include <csignal>

namespace counterfoil::test {

/// Follows the manual's links, and runs the commands on the controller's and the auditor's pages on the demo.
class ManualTest : public QObject {
    Q_OBJECT

    tables::Scratch folder_;

    Ran follow(const std::string& page) const {
        const QString text = QString::fromStdString(readFile(sourceDir() / "docs" / page));
        std::string script;
        for (const auto& block : QRegularExpression("```sh\n([^`]*)```").globalMatch(text)) {
            script += block.captured(1).toStdString();
        }
        return runProgram("bash", {"-e", "-o", "pipefail", "-c", script}, {.workingFolder = folder_ / ""});
    }

    /// As a Markdown viewer names them.
    static QStringList anchorsOf(const std::filesystem::path& page) {
        const QRegularExpression punctuation("[^\\w -]", QRegularExpression::UseUnicodePropertiesOption);
        QStringList anchors;
        const QString text = QString::fromStdString(readFile(page));
        for (const auto& heading : QRegularExpression("(?m)^#+ (.*)$").globalMatch(text)) {
            anchors += heading.captured(1).toLower().remove(punctuation).replace(' ', '-');
        }
        return anchors;
    }

private slots:
    void everyLinkLeadsToItsPageAndHeading() {
        std::vector<std::filesystem::path> pages{sourceDir() / "README.md"};
        for (const auto& file : std::filesystem::recursive_directory_iterator(sourceDir() / "docs")) {
            if (file.path().extension() == ".md") {
                pages.push_back(file.path());
            }
        }
        QVERIFY(pages.size() > 1);
        const QRegularExpression localLink(R"(\]\(([^#):]*)(?:#([^)]+))?\))");
        for (const std::filesystem::path& page : pages) {
            const QString text = QString::fromStdString(readFile(page));
            for (const auto& link : localLink.globalMatch(text)) {
                const std::string file = link.captured(1).toStdString();
                const std::filesystem::path target = file.empty() ? page : page.parent_path() / file;
                QVERIFY2(std::filesystem::exists(target) &&
                             (link.captured(2).isEmpty() || anchorsOf(target).contains(link.captured(2))),
                         (page.string() + ": " + link.captured().toStdString()).c_str());
            }
        }
    }

    /// The test client fails on an answer whose code has no row there.
    void eachProblemLinksToItsRule() {
        const QStringList rows = QString::fromStdString(readFile(sourceDir() / "docs/problems.md"))
                                     .split('\n')
                                     .filter(QRegularExpression("^\\| `[a-z_]+` \\| \\d"));
        QVERIFY(!rows.isEmpty());
        for (const QString& row : rows) {
            QVERIFY2(row.contains(".md#"), qPrintable(row));
        }
    }

    void theDemosMonthIsReconciledClosedExportedAndVerified() {
        std::filesystem::create_directory(folder_ / "build");
        std::filesystem::create_directory_symlink(counterfoilProgram().parent_path(), folder_ / "build/bin");
        Process demo(counterfoilProgram(), {"demo", "--data", folder_ / "demo", "--listen", "127.0.0.1:0"},
                     {.environment = {{"DISPLAY", ""}, {"WAYLAND_DISPLAY", ""}}}, folder_ / "log");
        while (demo.running() && !demo.readLine().starts_with("listening")) {
        }

        const Ran controller = follow("controllers.md");
        QVERIFY2(controller.ok(), controller.describe());
        for (const char* shown :
             {"missing_in_book: 1", "is booked", "missing_in_book: 0", "Unreconciled days: 0", "is now closed"}) {
            QVERIFY2(controller.out.find(shown) != std::string::npos, shown);
        }
        QVERIFY(unzipped(folder_ / "gl-vouchers.xlsx")["xl/worksheets/sheet1.xml"].contains("channel_costs"));
        QVERIFY(pdfText(folder_ / "vouchers.pdf").contains("合计：人民币"));

        const Ran auditor = follow("auditors.md");
        QVERIFY2(auditor.ok(), auditor.describe());
        QCOMPARE(QString::fromStdString(auditor.out).count("The pack is whole"), 2);
        demo.signal(SIGINT);
        QCOMPARE(demo.wait().exitCode, 0);
    }
};

COUNTERFOIL_SUITE(ManualTest)

} // namespace counterfoil::test

#include "manual_test.moc"
