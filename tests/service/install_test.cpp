#include "tests/runner/suite.h"
#include "tests/support/vouchers.h"

#include <csignal>
#include <sstream>

namespace counterfoil::test {

class InstallTest : public QObject {
    Q_OBJECT

private slots:
    void staysUnderItsPrefixAndPostsAVoucherFromThere() {
        using Path = std::filesystem::path;
        const QTemporaryDir directory;
        const Path top = directory.path().toStdString();
        // Under DESTDIR, a file with an absolute destination shows up beside the prefix, and harms nothing.
        const Ran installed = runProgram(COUNTERFOIL_CMAKE, {"--install", COUNTERFOIL_BUILD_DIR, "--prefix", "/prefix"},
                                         {.environment = {{"DESTDIR", top}}});
        QVERIFY2(installed.ok(), installed.describe());
        QCOMPARE(std::distance(std::filesystem::directory_iterator(top), {}), 1);
        for (const char* file :
             {"bin/counterfoil-desk", "sbin/counterfoil-admin", "lib/systemd/system/counterfoil.service",
              "share/man/man1/counterfoil.1.gz", "share/applications/counterfoil-desk.desktop"}) {
            QVERIFY2(std::filesystem::exists(top / "prefix" / file), file);
        }

        const Path program = top / "prefix/bin/counterfoil";
        const RunOptions there{.environment = {{"COUNTERFOIL_DATA", top / "book"}}, .workingFolder = top};
        QVERIFY(runProgram(program, {"init"}, there).ok());
        const std::string key =
            stringOf(runProgram(program, {"merchant", "add", "shop", "--json"}, there).json().at("key"));
        QVERIFY(
            runProgram(program, {"account", "add", "funding", "--merchant", "shop", "--overdraft", "9"}, there).ok());
        Process server(program, {"serve", "--listen", "127.0.0.1:0"}, there);
        const std::string line = server.readLine();
        const int status = Client(line.substr(line.find("http")), key)
                               .post("/v1/vouchers", transferOf("A", "funding", "balance", 9))
                               .status;
        server.signal(SIGTERM);
        QCOMPARE(server.wait().exitCode, 0);
        QCOMPARE(status, 201);
    }

    void theManualPageNamesEveryCommand() {
        const std::string page =
            QString::fromStdString(readFile(sourceDir() / "packaging/counterfoil.1")).replace("\\-", "-").toStdString();
        const std::string help = runProgram(counterfoilProgram(), {"--help"}).out;
        std::istringstream lines(help.substr(help.find("Subcommands:")));
        int commands = 0;
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with("  ") && line[2] != ' ') {
                const std::string command = line.substr(2, line.find(' ', 2) - 2);
                QVERIFY2(page.find("\\fB" + command + "\\fR") != std::string::npos, command.c_str());
                ++commands;
            }
        }
        QVERIFY(commands > 10);
    }
};

COUNTERFOIL_SUITE(InstallTest)

} // namespace counterfoil::test

#include "install_test.moc"
