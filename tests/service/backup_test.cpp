#include "core/backup/backup_file.h"
#include "core/store/engine/schema.h"
#include "core/store/engine/table_copy.h"
#include "server/home/database_url.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/outside_database.h"
#include "tests/support/staff.h"

#include <QBuffer>

#include <sys/stat.h>

#include <csignal>
#include <fstream>
#include <future>

namespace counterfoil::test {

class BackupTest : public QObject {
    Q_OBJECT

    using Path = std::filesystem::path;
    using Sql = store::Sql;

    TestBook book_;
    TestServer server_{book_};
    TestMerchant shop_{book_, server_};
    OutsideDatabase outside_;
    const json::object first_ = transferOf("first", "funding", "balance", 7);
    std::string firstAnswer_;
    /// Of the book as initTestCase left it.
    Path backup_ = book_.scratch("first.backup");

    Ran run(const std::string& folder, Arguments arguments, const std::string& input = "") const {
        arguments.insert(arguments.end(), {"--data", book_.scratch(folder)});
        return runProgram(counterfoilProgram(), arguments,
                          {.input = input, .environment = {{"COUNTERFOIL_DB_PASSWORD", OutsideDatabase::password}}});
    }

    Path saved(const std::string& bytes) const {
        writeFile(book_.scratch("made.backup"), bytes);
        return book_.scratch("made.backup");
    }

    store::Address newDatabase(const std::string& name) {
        outside_.root().execute(Sql("CREATE DATABASE ?", Sql::identifier(name)));
        store::Address address = home::parseDatabaseUrl(outside_.socketUrl(name));
        address.password = OutsideDatabase::password;
        return address;
    }

    static std::vector<std::string> tablesIn(store::Connection& db) {
        return db.all(Sql("SHOW TABLES"), [](store::Result& row) { return row.take<std::string>(); });
    }

    static std::string checksumOf(store::Connection& db, const std::string& table) {
        const auto read = [](store::Result& row) { return row.take<std::string>(), row.take<std::string>(); };
        return table + ' ' + db.first(Sql("CHECKSUM TABLE ?", Sql::identifier(table)), read).value();
    }

    static std::string backupOf(store::Connection& db, int schema, const backup::Keys& keys = {}) {
        std::string bytes;
        backup::write(db, {schema, now(), keys}, [&](std::string_view more) { bytes += more; }, [](std::int64_t) {});
        return bytes;
    }

    /// Different for each number, and awkward: wide, negative, not text, and long enough to need several pages.
    static store::StoredRow awkwardRow(const store::TableLayout& table, int number) {
        using enum store::TableLayout::Type;
        store::StoredRow row;
        for (const auto& [name, type] : table.columns) {
            if (type == Integer || type == Decimal) {
                row.emplace_back(type == Integer ? WideSum{number} : -(WideSum{number} << 110));
            } else {
                const std::string start{static_cast<char>(number * 6), '\0', '\''};
                row.emplace_back(type == Bytes ? start : std::string(number % 5 * 15'000, '\xff'));
            }
        }
        return row;
    }

    static json::object batchOfTransfers(const std::string& prefix, int count) {
        std::vector<json::object> vouchers;
        vouchers.reserve(count);
        for (int index = 0; index < count; ++index) {
            vouchers.push_back(transferOf(prefix + std::to_string(index), "funding", "balance", 1));
        }
        return batchOf(vouchers, true);
    }

private slots:
    void initTestCase() {
        firstAnswer_ = shop_.mustPost(first_).body;
        // More entries than one page of a backup holds.
        for (const char* prefix : {"a", "b", "c"}) {
            QCOMPARE(shop_.post("/v1/batches", batchOfTransfers(prefix, 800)).status, 200);
        }
        writeFile(backup_, "an older file that anyone may read");
        book_.must({"backup", backup_});
    }

    void isForItsOwnerAloneAndSaysWhy() {
        QCOMPARE(std::filesystem::status(backup_).permissions(), std::filesystem::perms(0600));
        const Ran made = book_.run({"backup", book_.scratch("new.backup")});
        QVERIFY2(made.out.find("keys") != std::string::npos, made.describe());
        QCOMPARE(std::filesystem::status(book_.scratch("new.backup")).permissions(), std::filesystem::perms(0600));
    }

    void closesAFileThatAShellOpenedForIt() {
        const Path file = book_.scratch("redirected.backup");
        QVERIFY(runProgram("bash", {"-c", "umask 0; $1 backup - --data $2 > $3", "-", counterfoilProgram(),
                                    book_.folder(), file})
                    .ok());
        QCOMPARE(std::filesystem::status(file).permissions(), std::filesystem::perms(0600));
    }

    void copiesEveryTableOfTheSchema() {
        store::Connection source(newDatabase("book_source"));
        store::migrate(source);
        for (const store::TableLayout& table : store::describeTables(source)) {
            store::emptyTable(source, table);
            for (int number = 1; number <= 40; ++number) {
                store::insertRows(source, table, {awkwardRow(table, number)});
            }
        }
        QByteArray bytes = QByteArray::fromStdString(backupOf(source, store::newestSchema()));
        QBuffer file(&bytes);
        QVERIFY(file.open(QIODevice::ReadOnly));
        store::Connection copy(newDatabase("book_copy"));
        backup::Reader(file).loadInto(copy, [](std::int64_t) {});

        for (const std::string& table : tablesIn(source)) {
            if (table != "schema_migrations") {
                QVERIFY2(copy.value<int>(Sql("SELECT COUNT(*) FROM ?", Sql::identifier(table))) == 40, table.c_str());
                QCOMPARE(checksumOf(copy, table), checksumOf(source, table));
            }
        }
    }

    void takesOneStateWhileMerchantsPost() {
        std::atomic<bool> enough = false;
        auto posting = std::async(std::launch::async, [&] {
            Client client = server_.client(shop_.apiKey());
            for (int batches = 0; !enough; ++batches) {
                client.post("/v1/batches", batchOfTransfers("busy" + std::to_string(batches) + '-', 10));
            }
        });

        const Ran made = book_.run({"backup", book_.scratch("busy.backup"), "--json"});
        enough = true;
        posting.get();
        shop_.mustPost(transferOf("after", "funding", "balance", 1));

        const Ran restored = run("busy", {"restore", book_.scratch("busy.backup"), "--json"});
        QVERIFY2(restored.ok(), restored.describe());
        const json::object end = restored.json();
        QCOMPARE(end.at("hash"), made.json().at("hash"));
        QVERIFY(end.at("seq").as_int64() < book_.must({"verify"}).json().at("seq").as_int64());
        book_.must({"verify", "--checkpoint", json::serialize(end.at("seq")) + ':' + stringOf(end.at("hash"))});
    }

    void carriesOnSafelyInAnOutsideDatabase() {
        const Endpoint endpoint;
        const TestStaff admin(book_, server_, "admin");
        book_.must({"webhook", "set", shop_.merchantCode(), endpoint.url(), "--allow-private"});
        const Ran piped = book_.run({"backup", "-"});
        const Answer forgotten = shop_.mustPost(transferOf("forgotten", "funding", "balance", 1));

        const Ran restored = run("moved", {"restore", "-", "--db", outside_.tcpUrl("book_moved")}, piped.out);
        QVERIFY2(restored.ok(), restored.describe());
        for (const char* told : {"forgotten", "revoked", "outbox resume"}) {
            QVERIFY2(restored.out.find(told) != std::string::npos, told);
        }
        const TestServer moved(book_.scratch("moved"));
        Client shop = moved.client(shop_.apiKey());
        const Answer replay = shop.post("/v1/vouchers", first_);
        QVERIFY(replay.replayed());
        QCOMPARE(replay.body, firstAnswer_);
        QCOMPARE(shop.get("/v1/vouchers/forgotten").status, 404);
        QCOMPARE(moved.client(admin.sessionToken()).get("/staff/v1/overview").status, 401);

        TestStaff again(moved, admin.name());
        const json::object record = again.rows("vouchers?kind=restore").at(0);
        QCOMPARE(record.at("seq").as_int64(), forgotten.number("/seq"));
        QVERIFY(stringOf(record.at("voucher_no")) != forgotten.text("/voucher_no"));

        // Signing a webhook needs the key that came in the backup.
        shop.post("/v1/vouchers", with(holdOf("hold", "funding", "balance", 1), {{"expires_in", 1}}));
        EVENTUALLY(stateOf(shop, "hold"), "expired");
        QCOMPARE(again.get("/overview").at("/outbox_paused"), true);
        QVERIFY(endpoint.received().empty());
        QVERIFY(run("moved", {"outbox", "resume"}).ok());
        EVENTUALLY(endpoint.received().size(), 1U);

        const json::value signer = book_.must({"pack", "--out", book_.scratch("pack.zip")}).json().at("fingerprint");
        QVERIFY(run("moved", {"verify", "--key", stringOf(signer)}).ok());
        QVERIFY(run("moved", {"backup", book_.scratch("moved.backup")}).ok());
        QVERIFY(run("back", {"restore", book_.scratch("moved.backup")}).ok());
        QVERIFY(!std::filesystem::exists(book_.scratch("back") / "keys/database-password"));
    }

    void refusesAPlaceThatIsTaken() {
        const std::string before = book_.must({"verify"}).out;
        QVERIFY(book_.run({"restore", backup_}).failedWith("already holds a book"));
        QCOMPARE(book_.must({"verify"}).out, before);

        QVERIFY(run("owner", {"init", "--db", outside_.tcpUrl("book_taken")}).ok());
        QVERIFY(run("guest", {"restore", backup_, "--db", outside_.tcpUrl("book_taken")})
                    .failedWith("already holds a book"));
        QVERIFY(run("owner", {"verify"}).ok());

        store::Connection foreign(newDatabase("book_foreign"));
        foreign.execute(Sql("CREATE TABLE users (id INT)"));
        QVERIFY(run("guest", {"restore", backup_, "--db", outside_.tcpUrl("book_foreign")})
                    .failedWith("not Counterfoil's"));
        QCOMPARE(tablesIn(foreign).size(), 1U);

        QVERIFY(run("owner", {"backup", book_.scratch("owner.backup")}).ok());
        std::filesystem::remove(book_.scratch("owner") / "settings.json");
        QVERIFY(run("owner", {"restore", backup_}).failedWith("another book's keys"));
    }

    void namesWhatIsWrongWithABackupAndCanBeTriedAgain() {
        const std::string good = readFile(backup_);
        std::string flipped = good;
        flipped[good.size() / 2] ^= 1;
        // Otherwise the server might sum up the wrong amount while it stands.
        book_.must({"summarise"});
        book_.sql().execute(Sql("UPDATE vouchers SET amount = 8 WHERE order_no = 'first'"));
        const std::string tampered = book_.run({"backup", "-"}).out;
        book_.sql().execute(Sql("UPDATE vouchers SET amount = 7 WHERE order_no = 'first'"));

        store::Connection target(newDatabase("book_again"));
        for (const auto& [bytes, cause] : std::vector<std::pair<std::string, std::string>>{
                 {"", "not a Counterfoil backup"},
                 {"DROP TABLE vouchers;\n", "not a Counterfoil backup"},
                 {"counterfoil backup 2\n", "newer format"},
                 {"counterfoil backup 1\n" + std::string(40, '\xff'), "impossible size"},
                 {backupOf(target, store::newestSchema() + 1), "newer schema"},
                 {backupOf(target, 1, {{"../settings.json", std::string(32, 'k')}}), "cannot be named"},
                 {backupOf(book_.sql(), 1), "as its schema has it"},
                 {flipped, "checksum"},
                 {good.substr(0, good.size() - 1), "cut short"},
                 {good + "x", "more bytes follow"},
                 {tampered, "first"}}) {
            const Ran ran = run("again", {"restore", saved(bytes), "--db", outside_.tcpUrl("book_again")});
            QVERIFY2(ran.failedWith(cause), cause.c_str() + (": " + ran.describe()));
            QVERIFY(tablesIn(target).empty());
            QVERIFY(run("again", {"verify"}).failedWith("There is no book"));
        }
        QVERIFY(run("again", {"restore", backup_, "--db", outside_.tcpUrl("book_again")}).ok());

        QVERIFY(run("private", {"restore", saved(flipped)}).failedWith("checksum"));
        QVERIFY(run("private", {"restore", backup_}).ok());
    }

    void leavesNoHalfABookWhenItIsKilled() {
        const Path pipe = book_.scratch("pipe");
        QCOMPARE(::mkfifo(pipe.c_str(), S_IRWXU), 0);
        store::Connection target(newDatabase("book_killed"));
        const std::string url = outside_.tcpUrl("book_killed");
        Process restore(counterfoilProgram(), {"restore", pipe, "--db", url, "--data", book_.scratch("killed")},
                        {.environment = {{"COUNTERFOIL_DB_PASSWORD", OutsideDatabase::password}}});
        const std::string good = readFile(backup_);
        std::ofstream feed(pipe);
        feed << good.substr(0, good.size() - 100) << std::flush;
        QVERIFY(target.value<int>(Sql("SELECT COUNT(*) FROM head")) == 1);
        restore.signal(SIGKILL);
        restore.wait();

        QVERIFY(run("stranger", {"init", "--db", url}).failedWith("has not finished"));
        const Ran again = run("killed", {"restore", backup_, "--db", url});
        QVERIFY2(again.ok(), again.describe());
    }

    void migratesABackupOfAnOlderSchema() {
        constexpr int beforeSummaries = 4;
        store::Connection old(newDatabase("book_old"));
        store::applyMigrations(old, beforeSummaries);
        for (const store::TableLayout& table : store::describeTables(old)) {
            store::readTable(book_.sql(), table, [&](const auto& rows) { store::insertRows(old, table, rows); });
        }
        const Ran restored = run("old", {"restore", saved(backupOf(old, beforeSummaries)), "--json"});
        QVERIFY2(restored.ok(), restored.describe());
        QCOMPARE(restored.json().at("hash"), book_.must({"verify"}).json().at("hash"));
        QVERIFY(run("old", {"summarise"}).ok());
    }

    void keepsTheLastBackupWhenANewOneFails() {
        const std::string before = readFile(backup_);
        const Ran full = runProgram("bash", {"-c", R"(trap '' XFSZ; ulimit -f 64; exec "$@")", "-",
                                             counterfoilProgram(), "backup", backup_, "--data", book_.folder()});
        QVERIFY2(full.failedWith("Cannot write"), full.describe());
        QVERIFY(readFile(backup_) == before);
        for (const auto& entry : std::filesystem::directory_iterator(backup_.parent_path())) {
            QVERIFY2(!entry.path().filename().string().starts_with("first.backup."), entry.path().c_str());
        }
    }
};

COUNTERFOIL_SUITE(BackupTest)

} // namespace counterfoil::test

#include "backup_test.moc"
