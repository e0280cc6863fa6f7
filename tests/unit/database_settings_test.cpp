#include "core/store/engine/server_checks.h"
#include "core/values/problem.h"
#include "server/home/database_url.h"
#include "server/home/memory.h"
#include "tests/runner/suite.h"

#include <QTemporaryDir>

#include <fstream>

namespace counterfoil::test {

class DatabaseSettingsTest : public QObject {
    Q_OBJECT

    static QString refusalOf(const std::function<void()>& action) {
        try {
            action();
            return {};
        } catch (const Failure& failure) {
            return failure.what();
        }
    }

    static QString refusalOfServer(store::ServerSettings changes) {
        changes.merge(store::ServerSettings{{"version", "10.11.19-MariaDB-0+deb12u1"},
                                            {"max_allowed_packet", "16777216"},
                                            {"innodb_flush_log_at_trx_commit", "1"},
                                            {"log_bin", "ON"},
                                            {"sync_binlog", "1"}});
        return refusalOf([&] { store::requireFitServer(changes); });
    }

private slots:
    void acceptsServersThatKeepTheirCommits() {
        QCOMPARE(refusalOfServer({}), "");
        QCOMPARE(refusalOfServer({{"version", "8.4.3"}, {"innodb_redo_log_enabled", "ON"}}), "");
        QCOMPARE(refusalOfServer({{"log_bin", "OFF"}, {"sync_binlog", "0"}}), "");
    }

    void namesEachSettingThatCouldLoseOne() {
        const std::vector<std::pair<std::string, std::string>> unfit{
            {"version", "10.6.12-MariaDB"},          {"version", "8.0.36"},
            {"innodb_flush_log_at_trx_commit", "0"}, {"sync_binlog", "100"},
            {"innodb_doublewrite", "DETECT_ONLY"},   {"innodb_flush_method", "nosync"},
            {"innodb_redo_log_enabled", "OFF"},      {"innodb_force_recovery", "1"},
            {"binlog_format", "STATEMENT"},          {"max_allowed_packet", "1048576"}};
        for (const auto& [name, value] : unfit) {
            const QString refusal = refusalOfServer({{name, value}});
            QVERIFY2(refusal.contains(name.c_str()) && refusal.contains(value.c_str()), name.c_str());
        }
    }

    void passesOverANodeThatCannotBeWrittenThrough() {
        const auto refusalOfNode = [](const char* galera, const char* part, const char* state, const char* readOnly) {
            return refusalOf([&] {
                store::requireWritableNode({{"wsrep_on", galera},
                                            {"wsrep_cluster_status", part},
                                            {"wsrep_local_state_comment", state},
                                            {"read_only", readOnly}});
            });
        };
        QCOMPARE(refusalOfNode("ON", "Primary", "Synced", "OFF"), "");
        QCOMPARE(refusalOfNode("OFF", "Disconnected", "", "OFF"), "");
        QVERIFY(refusalOfNode("ON", "non-Primary", "Synced", "OFF").contains("non-Primary"));
        QVERIFY(refusalOfNode("ON", "Primary", "Donor/Desynced", "OFF").contains("Donor"));
        QVERIFY(refusalOfNode("OFF", "", "", "ON").contains("read_only=ON"));
    }

    void spellsEachAddressOneWay() {
        const auto spelt = [](const std::string& url) { return home::formatDatabaseUrl(home::parseDatabaseUrl(url)); };
        QCOMPARE(spelt("mariadb://books@DB.example/book"), "mysql://books@db.example:3306/book");
        QCOMPARE(spelt("mysql://books@localhost:3307/book"), "mysql://books@127.0.0.1:3307/book");
        QCOMPARE(spelt("mysql://books@[::1]:3307/book"), "mysql://books@[::1]:3307/book");
        QCOMPARE(spelt("mysql://a%40b,c@DB1,localhost,[::1]:3307/book?tls-ca=/a,b"),
                 "mysql://a%40b,c@db1:3306,127.0.0.1:3306,[::1]:3307/book?tls-ca=/a%2Cb");
        const store::Address address =
            home::parseDatabaseUrl(spelt("mysql://a%40b@localhost/book?socket=/账 本/a%26b%25+"));
        QCOMPARE(address.user, "a@b");
        QCOMPARE(address.socket, "/账 本/a&b%+");
    }

    void refusesABadUrlWithoutRepeatingIt() {
        for (const char* url :
             {"mysql://books:hush@db.example/book", "mysql://books@db.example/book?password=hush",
              "mysql://books:hush/x@db.example/book", "postgres://hush@db.example/book", "hush",
              "mysql://hush@db.example", "mysql://hush@db.example/a`b", "mysql://db.example/hush",
              "mysql://hush@localhost/book?socket=/a;b", "mysql://hush@db.example/book?ssl=1",
              "mysql://books:hush@a,b/book", "mysql://hush@a,/book", "mysql://hush@a,A:3306/book",
              "mysql://hush@localhost,localhost:1/book?socket=/a", "mysql://hush@a,b,c,d,e,f,g,h,i,j/book"}) {
            const QString refusal = refusalOf([&] { home::parseDatabaseUrl(url); });
            QVERIFY2(refusal.startsWith("The database URL") && !refusal.contains("hush"), url);
        }
    }

    void sendsNoBookToAnotherMachineInClearUnasked() {
        const auto refusal = [](const std::string& place) {
            return refusalOf([&] { home::requireSafeTransport(home::parseDatabaseUrl("mysql://books@" + place)); });
        };
        for (const char* place : {"db.example/book", "192.0.2.7:3307/book", "[2001:db8::1]/book", "127.example/book",
                                  "127.0.0.1.example/book", "localhost.example/book", "127.0.0.1,db.example/book"}) {
            QVERIFY2(refusal(place).contains("tls-ca=FILE") && refusal(place).contains("tls=off"), place);
            QCOMPARE(refusal(place + std::string("?tls=off")), "");
            QCOMPARE(refusal(place + std::string("?tls-ca=/ca.pem")), "");
        }
        for (const char* place : {"localhost/book", "localhost/book?socket=/run/s", "127.8.0.1:3307/book", "[::1]/book",
                                  "localhost:1,127.0.0.2/book"}) {
            QCOMPARE(refusal(place), "");
        }
        QVERIFY(refusal("db.example/book?tls=on").contains("only socket"));
        QVERIFY(refusal("db.example/book?tls=off&tls-ca=/ca.pem").contains("both"));
        QCOMPARE(home::formatDatabaseUrl(home::parseDatabaseUrl("mysql://a@db/b?tls=off")),
                 "mysql://a@db:3306/b?tls=off");
    }

    void findsTheTightestMemoryLimit() {
        const QTemporaryDir directory;
        const std::filesystem::path root = directory.path().toStdString();
        const auto put = [&](const std::string& name, const char* text) {
            std::filesystem::create_directories((root / name).parent_path());
            std::ofstream(root / name) << text;
        };
        put("proc/self/cgroup", "4:memory:/box\n3:cpu:/\n0::/slice/service\n");
        put("sys/fs/cgroup/slice/service/memory.max", "max\n");
        QVERIFY(home::usableMemory(root) > 3000);
        put("sys/fs/cgroup/slice/memory.max", "3000\n");
        QCOMPARE(home::usableMemory(root), 3000U);
        put("sys/fs/cgroup/memory/memory.limit_in_bytes", "2000\n");
        QCOMPARE(home::usableMemory(root), 2000U);
    }
};

COUNTERFOIL_SUITE(DatabaseSettingsTest)

} // namespace counterfoil::test

#include "database_settings_test.moc"
