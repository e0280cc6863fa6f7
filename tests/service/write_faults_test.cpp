#include "core/model/kinds.h"
#include "core/office/ledger/reading.h"
#include "core/office/staff/sessions.h"
#include "core/posting/book.h"
#include "core/store/ledger/search_index.h"
#include "core/store/ledger/summaries.h"
#include "tests/runner/suite.h"
#include "tests/support/database_relay.h"
#include "tests/support/vouchers.h"

#include <csignal>
#include <future>
#include <set>

namespace counterfoil::test {

/// What goes wrong between the writer and the database.
class WriteFaultsTest : public QObject {
    Q_OBJECT

    using Sql = store::Sql;

    TestBook book_;
    TestServer server_{book_};

    std::int64_t number(const Sql& query) { return book_.sql().value<std::int64_t>(query).value(); }

    std::future<Answer> postLater(const TestMerchant& shop, const json::object& voucher) {
        return std::async(std::launch::async, [this, key = shop.apiKey(), voucher] {
            return server_.client(key).post("/v1/vouchers", voucher);
        });
    }

    /// Not QTRY_VERIFY, which asks again after it has seen the statement, and fails if it has gone for a moment.
    bool someoneComesToRun(std::string_view statement) {
        const Sql running("SELECT COUNT(*) FROM information_schema.processlist WHERE id <> CONNECTION_ID() AND "
                          "LOCATE(?, CAST(info AS BINARY)) > 0",
                          statement);
        return QTest::qWaitFor([&] { return number(running) > 0; }, patienceMs);
    }

private slots:
    void leavesNothingOfAVoucherWhosePostingFails() {
        TestMerchant shop(book_, server_);
        shop.addItem("tea", 100);
        const auto sale = [](int amount) {
            return with(transferOf("S" + std::to_string(amount), "funding", "balance", amount),
                        {{"items", itemsOf({{"tea", 1}})}});
        };
        // Vouchers are inserted before their entries, so this strikes between the two.
        book_.sql().execute(Sql("ALTER TABLE entries ADD CONSTRAINT injected CHECK (amount <> 7)"));
        const auto answers =
            atOnce(20, [&](int index) { return server_.client(shop.apiKey()).post("/v1/vouchers", sale(index + 1)); });
        QCOMPARE(answers[6].status, 503);
        QCOMPARE(countStatus(answers, 201), 19);
        QCOMPARE(number(Sql("SELECT COUNT(*) FROM vouchers WHERE order_no = 'S7'")), 0);
        QCOMPARE(shop.balanceOf("balance"), 210 - 7);
        QCOMPARE(shop.onHand("tea"), 81);
        book_.must({"verify"});

        book_.sql().execute(Sql("ALTER TABLE entries DROP CONSTRAINT injected"));
        const Answer retry = shop.mustPost(sale(7));
        QVERIFY(!retry.replayed());
        QCOMPARE(retry.number("/lines/1/balance_after"), 210);
        QCOMPARE(retry.number("/items/0/available_after"), 80);
    }

    void postsOnceWhenTheConnectionDropsAroundCommit() {
        TestMerchant shop(book_, server_);
        DatabaseRelay relay(book_.home().address());
        const TestBook relayed({"--db", relay.url()});
        std::filesystem::copy(book_.folder() / "keys", relayed.folder() / "keys",
                              std::filesystem::copy_options::recursive | std::filesystem::copy_options::skip_existing);
        const TestServer server(relayed);
        Client client = server.client(shop.apiKey());
        for (const auto moment : {DatabaseRelay::Cut::BeforeCommit, DatabaseRelay::Cut::AfterCommit}) {
            const json::object voucher = transferOf(std::to_string(static_cast<int>(moment)), "funding", "balance", 10);
            relay.cutNextVoucher(moment);
            const Answer first = client.post("/v1/vouchers", voucher);
            QVERIFY(relay.hasCut());
            QVERIFY2(first.status == 201 && !first.replayed(), first.describe());
            const Answer resent = client.post("/v1/vouchers", voucher);
            QVERIFY(resent.replayed());
            QCOMPARE(resent.body, first.body);
        }
        QCOMPARE(shop.balanceOf("balance"), 20);

        // So many rows go as commands of their own, with COMMIT behind them.
        for (const auto moment : {DatabaseRelay::Cut::BeforeCommit, DatabaseRelay::Cut::AfterCommit}) {
            std::vector<json::object> vouchers(30);
            std::ranges::generate(vouchers, [&, number = 100 * static_cast<int>(moment)]() mutable {
                return transferOf(std::to_string(++number), "funding", "balance", 1);
            });
            relay.cutNextVoucher(moment);
            const Answer answer = client.post("/v1/batches", batchOf(vouchers, true));
            QVERIFY(relay.hasCut());
            QVERIFY2(answer.status == 200 && answer.body.find("\"problem\"") == std::string::npos, answer.describe());
        }
        QCOMPARE(shop.balanceOf("balance"), 80);
    }

    void decidesOnTopOfAGroupThatIsStillUnderWay_data() {
        QTest::addColumn<bool>("rivalWrites");
        QTest::newRow("which commits") << false;
        QTest::newRow("which another writer overtakes") << true;
    }

    void decidesOnTopOfAGroupThatIsStillUnderWay() {
        QFETCH(bool, rivalWrites);
        TestMerchant shop(book_, server_);
        shop.addItem("last", 1);
        // A writer runs ahead only after some groups with no rival.
        for (int round = 0; round < 8; ++round) {
            shop.mustPost(transferOf("W" + std::to_string(round), "funding", "balance", 1));
        }
        store::Connection rival(book_.home().address());
        store::beginWrite(rival);
        const json::object sale = stockVoucher("first", "deduct", {{"last", 1}});
        auto first = postLater(shop, sale);
        QVERIFY(someoneComesToRun("UPDATE head"));
        auto repeat = postLater(shop, sale);
        auto late = postLater(shop, stockVoucher("late", "deduct", {{"last", 1}}));
        QCOMPARE(repeat.wait_for(std::chrono::milliseconds(300)), std::future_status::timeout);
        QCOMPARE(late.wait_for(std::chrono::milliseconds(0)), std::future_status::timeout);
        rival.execute(Sql("UPDATE head SET version = version + ?; COMMIT", rivalWrites ? 1 : 0));

        const Answer posted = first.get();
        QVERIFY2(posted.status == 201 && !posted.replayed(), posted.describe());
        const Answer replay = repeat.get();
        QVERIFY(replay.replayed());
        QCOMPARE(replay.body, posted.body);
        QCOMPARE(late.get().text("/code"), "insufficient_stock");
        QCOMPARE(shop.onHand("last"), 0);
        QCOMPARE(shop.all("/v1/vouchers/first/attempts").at(0).at("count"), 1);
    }

    void commitsNothingPastAGuardThatMisses() {
        store::Connection db(book_.home().address());
        const std::int64_t version = number(Sql("SELECT version FROM head"));
        store::Script script(db);
        store::begin(script);
        script.add(Sql("UPDATE head SET version = version + 1000000"), 2);
        store::commit(script);
        QVERIFY_THROWS_EXCEPTION(store::DatabaseError, script.run());
        store::rollBack(db);
        QVERIFY(number(Sql("SELECT version FROM head")) < version + 1000000);
    }

    void retriesADeadlock() {
        TestMerchant shop(book_, server_);
        shop.addItem("contested", 5);
        store::Connection rival(book_.home().address());
        // The rival does the more work, so that the database picks the writer as the victim.
        rival.execute(Sql("START TRANSACTION; INSERT INTO voucher_refs WITH RECURSIVE n (at) AS "
                          "(SELECT 1 UNION SELECT at + 1 FROM n WHERE at < 500) SELECT -at, -at FROM n;"
                          "UPDATE items SET revision = 9 WHERE sku = 'contested'"));
        const Sql deadlocks("SELECT count FROM information_schema.innodb_metrics WHERE name = 'lock_deadlocks'");
        const std::int64_t before = number(deadlocks);
        auto answer = postLater(shop, stockVoucher("D", "deduct", {{"contested", 1}}));
        QVERIFY(someoneComesToRun("UPDATE items"));
        rival.execute(Sql("UPDATE head SET last_time = last_time + 1; ROLLBACK"));
        QCOMPARE(answer.get().status, 201);
        QCOMPARE(number(deadlocks), before + 1);
        QCOMPARE(shop.onHand("contested"), 4);
    }

    void answers503WhileTheHeadStaysLockedAndReadsGoOn() {
        TestMerchant shop(book_, server_);
        const json::object voucher = transferOf("L", "funding", "balance", 1);
        shop.mustPost(transferOf("earlier", "funding", "balance", 1));
        store::Connection holder(book_.home().address());
        store::beginWrite(holder);
        auto pending = postLater(shop, voucher);
        QCOMPARE(shop.balanceOf("balance"), 1);
        const Answer answer = pending.get();
        QCOMPARE(answer.status, 503);
        QVERIFY(!answer.header("Retry-After").empty());
        store::rollBack(holder);
        QCOMPARE(shop.all("/v1/vouchers/L/attempts").size(), 0U);
        QVERIFY(!shop.mustPost(voucher).replayed());
    }

    void outlastsAWriterThatStallsWithTheLock() {
        TestMerchant shop(book_, server_);
        store::Connection stalled(book_.home().address());
        store::prepareWriter(stalled);
        store::beginWrite(stalled);
        QCOMPARE(shop.postVoucher(transferOf("W", "funding", "balance", 1)).status, 201);
        QVERIFY_THROWS_EXCEPTION(store::DatabaseError, store::commit(stalled));
    }

    void commitsBeforeShowingWhatAnotherProcessWrote() {
        TestMerchant shop(book_, server_);
        const Sql version("SELECT version FROM head");
        const Sql flushes("SELECT COALESCE(MAX(count), 0) FROM flushes");
        const std::int64_t written = number(version);
        const std::int64_t flushed = number(flushes);
        // The read waits for no writer.
        store::Connection holder(book_.home().address());
        store::beginWrite(holder);
        shop.balanceOf("funding");
        QVERIFY(number(flushes) > flushed);
        const std::int64_t vouched = number(flushes);
        shop.balanceOf("funding");
        QCOMPARE(number(flushes), vouched);
        QCOMPARE(number(version), written);
    }

    void commitsBeforeRefusingStaffOnWhatAnotherProcessWrote() {
        book_.must({"merchant", "add", "twice"});
        const Sql version("SELECT version FROM head");
        const std::int64_t written = number(version);
        QVERIFY(!book_.run({"merchant", "add", "twice"}).ok());
        QVERIFY(number(version) > written);
    }

    void takesAnAnswerThatBreaksOffAtAnyByteForALostConnection() {
        DatabaseRelay relay(book_.home().address());
        store::Address relayed = book_.home().address();
        relayed.socket.clear();
        relayed.host = "127.0.0.1";
        relayed.port = relay.port();
        for (const Sql& sql : {Sql("SELECT 1 UNION ALL SELECT 2"), Sql("DO 0; SELECT 1 UNION ALL SELECT 2")}) {
            std::vector<int> rows;
            for (qsizetype bytes = 0; rows.empty(); ++bytes) {
                store::Connection db(relayed);
                relay.cutAnswersAfter(bytes);
                try {
                    rows = db.all(sql, [](store::Result& row) { return row.take<int>(); });
                    QCOMPARE(rows, (std::vector{1, 2}));
                    relay.cutAnswersAfter(DatabaseRelay::endless);
                } catch (const store::DatabaseError& error) {
                    QVERIFY2(error.cause() == store::DatabaseError::Cause::Disconnected, error.what());
                }
            }
        }
    }

    void writesNothingWhileTheDiskIsNearlyFullAndGoesOnReading() {
        std::atomic<std::uintmax_t> freeBytes = std::uintmax_t{256} << 20;
        store::Address address = book_.home().address();
        QVERIFY(TestBook::livesOutside() || address.freeBytes() < std::filesystem::space(book_.folder()).capacity);
        address.freeBytes = [&] { return freeBytes.load(); };
        posting::Book book(address);
        const auto post = [&] {
            const VoucherKey key{platform, OrderNo("setting/room")};
            const json::object members{{"by", "me"}, {"setting", "approval"}, {"subject", "room"}, {"value", 1}};
            book.post(rules::platformRequest(key, kinds::setting, members), {}).require();
        };
        const auto lastSeq = [&] { return book.read([](store::Snapshot& now) { return now.head.lastSeq.value; }); };
        const std::int64_t before = lastSeq();

        --freeBytes;
        QVERIFY_THROWS_EXCEPTION(store::DatabaseError, post());
        store::Connection db(address);
        QVERIFY_THROWS_EXCEPTION(store::DatabaseError, db.execute(Sql("BEGIN; UPDATE jobs SET tries = 0")));
        QVERIFY_THROWS_EXCEPTION(store::DatabaseError, db.query(Sql("UPDATE jobs SET tries = 0; SELECT 1")));
        QCOMPARE(lastSeq(), before);
        // As on a server that has not posted, and must have the disk flushed before it shows anything.
        QCOMPARE(posting::Book(address).read([](store::Snapshot& now) { return now.head.lastSeq.value; }), before);
        ++freeBytes;
        post();
        QCOMPARE(lastSeq(), before + 1);
    }

    void readersNeedNoWriteWhileTheDiskIsNearlyFull() {
        const TestBook unserved;
        unserved.addMerchant("tea");
        unserved.addFundingAccount("tea");
        writeFile(unserved.scratch("rows.csv"), "order_no,from,to,amount,memo\nA,funding,balance,12.34,oolong\n");
        unserved.must({"import", "vouchers", unserved.scratch("rows.csv"), "--merchant", "tea"});
        writeFile(unserved.scratch("opening.csv"), "merchant,account,debit,credit\ntea,balance,,12.34\n");
        unserved.must({"import", "opening-balances", unserved.scratch("opening.csv")});
        store::Address address = unserved.home().address();
        std::uintmax_t freeBytes = std::numeric_limits<std::uintmax_t>::max();
        address.freeBytes = [&] { return freeBytes; };
        posting::Book book(address);
        store::Connection db(address);
        store::dropSummaries(db);
        store::dropIndex(db);

        freeBytes = 0;
        const std::filesystem::path file = unserved.scratch("report.csv");
        for (const office::ExportOrder& order : {office::ExportOrder{.report = "merchant-statement"},
                                                 {.report = "vouchers", .filter = {.text = "oolong"}}}) {
            office::exportReport(book, office::operatorActor(), order, file, {});
            QVERIFY2(readFile(file).find("12.34") != std::string::npos, order.report.c_str());
        }
        Session idle{.lastUsedAt = now() - std::chrono::minutes(5)};
        QVERIFY_THROWS_NO_EXCEPTION(office::noteUse(db, idle));
    }

    void sharesFewConnectionsAmongManyThreads() {
        posting::Book book(book_.home().address());
        const auto idOfASecondConnection = [&](store::Snapshot&) {
            return book.withConnection([](store::Connection& db) {
                return db.value<std::int64_t>(Sql("SELECT CONNECTION_ID() + SLEEP(0.1)")).value();
            });
        };
        std::vector<std::future<std::int64_t>> borrowers(200);
        std::ranges::generate(borrowers, [&] {
            return std::async(std::launch::async, [&] { return book.read(idOfASecondConnection); });
        });
        std::set<std::int64_t> ids;
        std::ranges::transform(borrowers, std::inserter(ids, ids.end()), &std::future<std::int64_t>::get);
        QVERIFY(ids.size() <= 64);
    }

    void neverLetsTimeRunBack() {
        TestMerchant shop(book_, server_);
        const Instant ahead = now() + std::chrono::minutes(30);
        book_.sql().execute(Sql("UPDATE head SET last_time = ?, version = version + 1", ahead));
        QCOMPARE(shop.mustPost(transferOf("T", "funding", "balance", 1)).text("/posted_at"), formatInstant(ahead));
    }

    void goesOnUnaidedAfterTheDatabaseIsKilledWhileIdle() {
        if (TestBook::livesOutside()) {
            QSKIP("It is about the private database.");
        }
        TestBook book;
        const TestServer server(book);
        TestMerchant shop(book, server);
        const Answer first = shop.mustPost(transferOf("before", "funding", "balance", 1));
        shop.balanceOf("balance");
        const std::filesystem::path pidFile = book.sql().value<std::string>(Sql("SELECT @@pid_file")).value();
        const std::filesystem::path data = book.sql().value<std::string>(Sql("SELECT @@datadir")).value();
        QCOMPARE(::kill(std::stoi(readFile(data / pidFile)), SIGKILL), 0);

        QCOMPARE(shop.mustPost(transferOf("after", "funding", "balance", 1)).number("/lines/1/balance_after"), 2);
        QCOMPARE(shop.get("/v1/vouchers/before").body, first.body);
    }

    void cleanupTestCase() { book_.must({"verify"}); }
};

COUNTERFOIL_SUITE(WriteFaultsTest)

} // namespace counterfoil::test

#include "write_faults_test.moc"
