#include "tests/runner/suite.h"
#include "tests/support/outside_database.h"
#include "tests/support/test_server.h"

namespace counterfoil::test {

class OutsideDatabaseTest : public QObject {
    Q_OBJECT

    using Path = std::filesystem::path;
    using Sql = store::Sql;

    QTemporaryDir directory_;
    std::optional<OutsideDatabase> database_;

    Path path(const std::string& name) const { return Path(directory_.path().toStdString()) / name; }

    Ran init(const std::string& folder, const std::string& url,
             const char* password = OutsideDatabase::password) const {
        return runProgram(counterfoilProgram(), {"init", "--data", path(folder), "--db", url},
                          {.environment = {{"COUNTERFOIL_DB_PASSWORD", password}}});
    }

    Ran verify(const std::string& folder, const RunOptions& options = {}) const {
        return runProgram(counterfoilProgram(), {"verify", "--data", path(folder)}, options);
    }

    void makeCertificate(const std::string& name) const {
        QVERIFY(runProgram("openssl",
                           {"req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj",
                            "/CN=127.0.0.1", "-keyout", path(name + ".key"), "-out", path(name + ".pem")})
                    .ok());
    }

private slots:
    void initTestCase() {
        makeCertificate("server");
        makeCertificate("stranger");
        database_.emplace(Arguments{"--log-bin=binlog", "--sync-binlog=1", "--ssl-cert=" + path("server.pem").string(),
                                    "--ssl-key=" + path("server.key").string(), "--bind-address=127.0.0.1,127.0.0.2"});
        const Ran made = init("tcp", database_->tcpUrl("book-1"));
        QVERIFY2(made.ok(), made.describe());
    }

    void findsItThroughTheFolderAlone() {
        const Ran added =
            runProgram(counterfoilProgram(), {"merchant", "add", "shop", "--json", "--data", path("tcp")});
        const TestServer server(path("tcp"));
        QCOMPARE(server.client(stringOf(added.json().at("key"))).get("/v1/accounts/balance").status, 200);
        QVERIFY(!std::filesystem::exists(path("tcp") / "database"));
        QVERIFY(server.log().find("s3cret") == std::string::npos);
        for (const auto& entry : std::filesystem::recursive_directory_iterator(path("tcp"))) {
            QVERIFY(entry.is_directory() || readFile(entry).find("s3cret") == std::string::npos);
        }
    }

    void prefersThePasswordInTheEnvironment() {
        QVERIFY(verify("tcp", {.environment = {{"COUNTERFOIL_DB_PASSWORD", "wrong"}}}).failedWith("Access denied"));
    }

    void connectsBySocket() {
        QVERIFY(init("socket", database_->socketUrl("book_2")).ok());
        QVERIFY(verify("socket").ok());
    }

    void refusesARepeatThatNamesAnotherDatabase() {
        QVERIFY(init("tcp", database_->tcpUrl("book-1")).ok());
        QVERIFY(runProgram(counterfoilProgram(), {"init", "--data", path("tcp")}).ok());
        QVERIFY(init("tcp", database_->tcpUrl("book_other")).failedWith("already uses"));
    }

    void leavesTheFolderUsableAfterAFailedInit() {
        QVERIFY(init("again", database_->tcpUrl("book_3"), "wrong").failedWith("Access denied"));
        QVERIFY(init("again", database_->tcpUrl("forbidden")).failedWith("forbidden"));
        QVERIFY(init("again", "mysql://books@localhost/book_3?socket=" + path("none").string()).failedWith("connect"));
        QVERIFY(verify("again").failedWith("counterfoil init"));
        QVERIFY(init("again", database_->tcpUrl("book_3")).ok());
    }

    void trustsOnlyTheGivenAuthority() {
        const std::string url = database_->tcpUrl("book_4") + "?tls-ca=";
        const Ran stranger = init("tls", url + path("stranger.pem").string());
        QVERIFY2(stranger.failedWith("certificate"), stranger.describe());
        const Ran trusted = init("tls", url + path("server.pem").string());
        QVERIFY2(trusted.ok(), trusted.describe());
    }

    void refusesACertificateForAnotherNameBeforeItSendsThePassword() {
        const auto signIns = [&] {
            const auto read = [](store::Result& row) { return row.take<std::string>(), row.take<std::string>(); };
            return database_->root().first(Sql("SHOW GLOBAL STATUS LIKE 'Access_denied_errors'"), read);
        };
        const std::string url = database_->tcpUrl("book_6") + "?tls-ca=" + path("server.pem").string();
        const std::string otherName = QString::fromStdString(url).replace("127.0.0.1", "127.0.0.2").toStdString();
        const auto before = signIns();
        const Ran refused = init("name", otherName, "wrong");
        QVERIFY2(refused.failedWith("TLS"), refused.describe());
        QCOMPARE(signIns(), before);
        QVERIFY(init("name", url, "wrong").failedWith("Access denied"));
        QVERIFY(signIns() != before);
    }

    void refusesAServerThatOffersNoTlsBeforeItSendsThePassword() {
        const OutsideDatabase plain({"--skip-ssl"});
        const Ran refused = init("plain", plain.tcpUrl("book") + "?tls-ca=" + path("server.pem").string(), "wrong");
        QVERIFY2(refused.failedWith("SSL is required"), refused.describe());
        QVERIFY(init("plain", plain.tcpUrl("book") + "?tls=off").ok());
        QVERIFY(init("plain", plain.tcpUrl("book")).ok());
    }

    void letsInitChangeHowTlsIsUsed() {
        const std::string url = database_->tcpUrl("book_7");
        const std::string before = init("upgraded", url).out;
        QVERIFY(init("upgraded", url + "?tls-ca=" + path("stranger.pem").string()).failedWith("certificate"));
        QVERIFY(verify("upgraded").ok());
        QCOMPARE(init("upgraded", url + "?tls-ca=" + path("server.pem").string()).out, before);
        QVERIFY(readFile(path("upgraded") / "settings.json").find("tls-ca=") != std::string::npos);
        QVERIFY(verify("upgraded").ok());
    }

    void namesTheWayOutWhenThePasswordsKeyIsLost() {
        const std::string url = database_->tcpUrl("book_8");
        QVERIFY(init("keyless", url).ok());
        std::filesystem::remove_all(path("keyless") / "keys");
        QVERIFY(verify("keyless").failedWith("Set COUNTERFOIL_DB_PASSWORD and run init again"));
        QVERIFY(init("keyless", url).ok());
        QVERIFY(verify("keyless").ok());
    }

    void refusesLossySettingsAtEveryOpen() {
        database_->root().execute(Sql("SET GLOBAL innodb_flush_log_at_trx_commit = 2"));
        QVERIFY(verify("tcp").failedWith("innodb_flush_log_at_trx_commit=2"));
        QVERIFY(init("lossy", database_->tcpUrl("book_5")).failedWith("innodb_flush_log_at_trx_commit=2"));
        database_->root().execute(Sql("SET GLOBAL innodb_flush_log_at_trx_commit = 1, GLOBAL sync_binlog = 0"));
        QVERIFY(verify("tcp").failedWith("sync_binlog=0"));
        database_->root().execute(Sql("SET GLOBAL sync_binlog = 1"));
        QVERIFY(verify("tcp").ok());
    }
};

COUNTERFOIL_SUITE(OutsideDatabaseTest)

} // namespace counterfoil::test

#include "outside_database_test.moc"
