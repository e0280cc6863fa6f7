#include "core/backup/backup_file.h"
#include "core/store/engine/schema.h"
#include "core/store/engine/upgrade.h"
#include "core/store/ledger/summaries.h"
#include "core/store/ledger/voucher_index.h"
#include "tests/runner/suite.h"
#include "tests/support/test_book.h"

#include <QFile>

#include <csignal>
#include <latch>
#include <random>
#include <thread>

namespace counterfoil::test {

/// A data folder as the first release left it: the tables of its stored backup, under its own schema.
class UpgradeTest : public QObject {
    Q_OBJECT

    using Path = std::filesystem::path;
    using Sql = store::Sql;

    Path backup_ = sourceDir() / "tests/stored/1/book.backup";
    QTemporaryDir directory_;
    Path folder_ = Path(directory_.path().toStdString()) / "book";
    std::optional<home::Home> home_;
    std::optional<store::Connection> db_;
    std::string vouchers_;

    Ran run(Arguments arguments) const {
        arguments.insert(arguments.end(), {"--data", folder_});
        return runProgram(counterfoilProgram(), arguments);
    }

    Ran listVouchers() const { return run({"report", "vouchers", "--kind", "payment", "--min-amount", "1"}); }

    void loadOldBook() {
        for (const std::string& table :
             db_->all(Sql("SHOW TABLES"), [](store::Result& row) { return row.take<std::string>(); })) {
            db_->execute(Sql("DROP TABLE ?", Sql::identifier(table)));
        }
        QFile file(backup_);
        QVERIFY(file.open(QIODevice::ReadOnly));
        backup::Reader(file).loadInto(*db_, [](std::int64_t) {});
    }

    /// Each line that it writes is kept.
    void killAfterLines(const Arguments& command, std::size_t count, std::vector<std::string>& lines) const {
        Arguments arguments{"-c", R"(exec "$@" 2>&1)", "sh", counterfoilProgram()};
        arguments.insert(arguments.end(), command.begin(), command.end());
        arguments.insert(arguments.end(), {"--data", folder_});
        Process process("sh", arguments);
        for (std::size_t read = 0; read < count && (read == 0 || lines.back().starts_with("Upgrading")); ++read) {
            lines.push_back(process.readLine());
        }
        process.signal(SIGKILL);
        process.wait();
    }

private slots:
    void initTestCase() {
        QVERIFY(run({"restore", backup_}).ok());
        home_.emplace(home::Home::open(folder_));
        vouchers_ = listVouchers().out;
        QVERIFY(vouchers_.find("payment") != std::string::npos);
        db_.emplace(home_->address());
        loadOldBook();
    }

    void isRefusedWhileAnOlderServerRuns_data() {
        QTest::addColumn<bool>("busy");
        QTest::newRow("between statements") << false;
        QTest::newRow("in a statement") << true;
    }

    void isRefusedWhileAnOlderServerRuns() {
        QFETCH(bool, busy);
        std::latch connected(1);
        const std::jthread polling([&](const std::stop_token& stop) {
            store::Connection db(home_->address());
            for (connected.count_down(); !stop.stop_requested();) {
                db.execute(busy ? Sql("DO SLEEP(0.25)") : Sql("DO 0"));
                std::this_thread::sleep_for(std::chrono::milliseconds(busy ? 0 : 250));
            }
        });
        connected.wait();
        const Ran refused = listVouchers();
        QVERIFY2(refused.failedWith("an older server is still using it"), refused.describe());
        QVERIFY2(refused.failedWith(R"(connected as "root")"), refused.describe());
        QCOMPARE(store::pendingMigrationTopics(*db_).begin()->first, 6);
    }

    /// As when a process dies between a migration and the record of it.
    void everyMigrationCanBeRunAgain() {
        for (const auto& [version, topic] : store::pendingMigrationTopics(*db_)) {
            store::applyMigrations(*db_, version);
            QCOMPARE(
                db_->execute(Sql(store::SqlText::unnoted("DELETE FROM schema_migrations WHERE version = ?"), version)),
                1);
            store::applyMigrations(*db_, version);
        }
        QCOMPARE(listVouchers().out, vouchers_);
        QVERIFY(run({"verify"}).ok());
    }

    void showsItsStepsAndSurvivesBeingKilled() {
        loadOldBook();
        db_.reset();
        std::mt19937 dice(16);
        std::vector<std::string> lines;
        const std::array commands{Arguments{"serve", "--listen", "127.0.0.1:0"}, Arguments{"report", "merchants"}};
        for (std::size_t turn = 0; lines.empty() || lines.back().starts_with("Upgrading"); ++turn) {
            QVERIFY(turn < 100);
            killAfterLines(commands.at(turn % 2), 2 + dice() % 5, lines);
        }
        QVERIFY2(lines.front().find("schema step 1 of") != std::string::npos, lines.front().c_str());

        QCOMPARE(listVouchers().out, vouchers_);
        const Ran verified = run({"verify"});
        QVERIFY2(verified.ok() && verified.err.empty(), verified.describe());
        db_.emplace(home_->address());
        QCOMPARE(store::vouchersIndexedUpTo(*db_), store::lastSeqNow(*db_));
        QCOMPARE(store::summarisedUpTo(*db_), store::lastSeqNow(*db_));
    }

    void goesOnWithTheIndexesOnceAnotherProcessHasDied() {
        std::optional<store::Upgrade> other(home_->address());
        QVERIFY(other->awaitTurn());
        other->begin();
        store::dropVoucherIndex(*db_);

        const Path errors = Path(directory_.path().toStdString()) / "errors";
        Process waiting(counterfoilProgram(), {"report", "merchants", "--data", folder_}, {}, errors);
        QTRY_VERIFY_WITH_TIMEOUT(readFile(errors).find("waiting for another") != std::string::npos, patienceMs);
        other.reset();
        QVERIFY(waiting.wait().ok());
        QVERIFY(readFile(errors).find("day summaries and search index, 0%") != std::string::npos);
        QCOMPARE(store::vouchersIndexedUpTo(*db_), store::lastSeqNow(*db_));
        QVERIFY(!store::needsUpgrade(*db_));
    }
};

COUNTERFOIL_SUITE(UpgradeTest)

} // namespace counterfoil::test

#include "upgrade_test.moc"
