#include "core/office/ledger/imports.h"
#include "core/store/staff/imports.h"
#include "tests/runner/suite.h"
#include "tests/support/staff.h"

#include <csignal>

namespace counterfoil::test {

class ImportTest : public QObject {
    Q_OBJECT

    std::optional<TestBook> book_;
    std::optional<TestServer> server_;
    /// Each test has a merchant of its own, with the accounts `funding` and `balance`.
    std::string merchant_;
    std::string key_;
    std::optional<Client> client_;
    JobId lastJobBefore_;

    static std::string pathOf(const Answer& started) { return "/v1/imports/" + std::to_string(started.number("/id")); }

    Answer awaited(const std::string& path) {
        Answer answer;
        if (!QTest::qWaitFor([&] { return (answer = client_->get(path)).json().contains("ended_at"); }, patienceMs)) {
            throw std::runtime_error("The import did not end: " + answer.body);
        }
        return answer;
    }

    Answer imported(const std::string& csv, const std::string& query = "") {
        return awaited(pathOf(client_->post("/v1/imports" + query, csv, {{"Content-Type", "text/csv"}})));
    }

    Ran importedByStaff(const std::string& type, const std::string& csv, Arguments more = {}) {
        writeFile(book_->scratch("file.csv"), csv);
        more.insert(more.begin(), {"import", type, book_->scratch("file.csv"), "--json"});
        return book_->run(more);
    }

    /// "posted replayed skipped refused"
    static QString countsOf(const json::object& import) {
        QStringList counts;
        for (const char* name : {"posted", "replayed", "skipped", "refused"}) {
            counts << QString::number(import.at(name).as_int64());
        }
        return counts.join(' ');
    }

    /// From each line to "code: detail".
    std::map<std::int64_t, QString> errorsOf(const Answer& import) {
        std::map<std::int64_t, QString> errors;
        const json::value rows = client_->get(pathOf(import) + "/errors").at("/data");
        for (const json::value& row : rows.as_array()) {
            errors[row.at("line").as_int64()] = (stringOf(row.at("code")) + ": " + stringOf(row.at("detail"))).c_str();
        }
        return errors;
    }

    std::int64_t balanceOf(const std::string& account) {
        return client_->get("/v1/accounts/" + account).number("/balance");
    }

    static std::string transfers(int count) {
        std::string csv = "order_no,debit_account,credit_account,amount\n";
        for (int row = 1; row <= count; ++row) {
            csv += "T" + std::to_string(row) + (row % 100 == 0 ? ",funding,nowhere,0.01\n" : ",funding,balance,0.01\n");
        }
        return csv;
    }

    /// Starts 3,000 transfers, and returns with the import stuck on a lock part of the way through, until `blocker`
    /// ends.
    Answer startedAndStuck(store::Connection& blocker) {
        block(blocker);
        Answer started = client_->post("/v1/imports", transfers(3000));
        awaitStuck();
        return started;
    }

    void block(store::Connection& blocker) {
        lastJobBefore_ = book_->sql().value<JobId>(store::Sql("SELECT MAX(id) FROM jobs")).value();
        blocker.execute(store::Sql("BEGIN; INSERT INTO import_errors "
                                   "WITH RECURSIVE n (at) AS (SELECT 1 UNION SELECT at + 1 FROM n WHERE at < 100) "
                                   "SELECT at + (SELECT MAX(id) FROM jobs), 2001, '', '', '' FROM n"));
    }

    /// Returns the import.
    JobId awaitStuck() {
        const store::Sql stuck("SELECT id FROM jobs WHERE type = 'import' AND id > ? AND done = 1500", lastJobBefore_);
        if (!QTest::qWaitFor([&] { return book_->sql().value<JobId>(stuck).has_value(); }, patienceMs)) {
            throw std::runtime_error("The import did not start.");
        }
        return book_->sql().value<JobId>(stuck).value();
    }

    /// Leaves the import that `start` starts after 1,500 of its rows, with no runner until it is resumed.
    JobId pausedHalfway(const std::function<void()>& start) {
        store::Connection blocker(book_->home().address());
        block(blocker);
        start();
        const JobId id = awaitStuck();
        book_->sql().execute(
            store::Sql("UPDATE jobs SET state = 'queued', fence = fence + 1, due_at = NULL WHERE id = ?", id));
        store::rollBack(blocker);
        return id;
    }

    Import ended(JobId id) {
        const auto read = [&] { return store::requireImport(book_->sql(), std::nullopt, id); };
        if (!QTest::qWaitFor([&] { return read().job.endedAt.has_value(); }, patienceMs)) {
            throw std::runtime_error("The import did not end.");
        }
        return read();
    }

    Import resumed(JobId id) {
        book_->sql().execute(store::Sql("UPDATE jobs SET due_at = 0 WHERE id = ?", id));
        return ended(id);
    }

private slots:
    void initTestCase() {
        book_.emplace(Arguments{"--start", "2024-01-01"});
        server_.emplace(*book_);
    }

    void init() {
        merchant_ = QTest::currentTestFunction();
        key_ = book_->addMerchant(merchant_);
        book_->addFundingAccount(merchant_);
        client_ = server_->client(key_);
    }

    void cleanupTestCase() { book_->must({"verify"}); }

    void postsTheSameFileOnceAndAsTheApiWould() {
        const std::string csv =
            "order_no,debit_account,credit_account,amount,date,memo,colour\n"
            "A1,funding,balance,19.99,2024-03-01,\"two, with\nmilk\",red\nA2,funding,balance,8.2,,,\n";
        const Answer started = client_->post("/v1/imports?name=march.csv", csv);
        QCOMPARE(started.status, 202);
        QCOMPARE(started.header("Location"), pathOf(started));
        const Answer first = awaited(pathOf(started));
        QCOMPARE(countsOf(first.json()), "2 0 0 0");
        QCOMPARE(first.text("/state") + first.text("/name") + first.text("/ignored_columns/0"), "donemarch.csvcolour");
        QCOMPARE(client_->get("/v1/vouchers/A1").text("/memo"), "two, with\nmilk");
        QCOMPARE(countsOf(imported(csv).json()), "0 2 0 0");
        QVERIFY(client_
                    ->post("/v1/vouchers", R"({"order_no":"A2","kind":"transfer","currency":"CNY","lines":[
            {"account":"funding","debit":820},{"account":"balance","credit":820}]})")
                    .replayed());
        QCOMPARE(balanceOf("balance"), 2819);
    }

    void neverPostsLessThanTheRowsSay() {
        QCOMPARE(countsOf(imported("sku,name,quantity\ntea,Tea,10\ncup,Cup,10\n", "?type=stock").json()), "2 0 0 0");
        client_->post("/v1/vouchers", R"({"order_no":"d","kind":"deduct","items":[{"sku":"tea","quantity":1}]})");
        auto errors = errorsOf(imported("order_no,kind,ref,account,debit,credit,sku,quantity,if_version\n"
                                        "R,restock,d,,,,tea,50,\nV,deduct,,,,,tea,1,1\n"
                                        "G,,,funding,1.00,,,,\nG,,,balance,,1.00,,,\n,,,,,,tea,2,\n",
                                        "?skip_unreadable=true"));
        QVERIFY2(errors[2].contains("exceeds_original"), qPrintable(errors[2]));
        QVERIFY2(errors[3].contains("version_conflict"), qPrintable(errors[3]));
        QVERIFY2(errors[4].contains("Line 6"), qPrintable(errors[4]));
        QCOMPARE(countsOf(imported("order_no,kind,sku,quantity\nB,deduct,tea,1\nB,deduct,cup,1\n").json()), "0 0 0 2");
        QCOMPARE(client_->get("/v1/items/tea").number("/on_hand"), 9);
        QCOMPARE(balanceOf("balance"), 0);
    }

    void readsAFileAsASpreadsheetSavesIt() {
        QCOMPARE(countsOf(imported("order_no,from,to,amount,date\nA1,funding,balance,1234.50,2024-03-01\n").json()),
                 "1 0 0 0");
        const std::string saved = "\xEF\xBB\xBFMarch;;\r\n\r\n订单号;借方账户;贷方账户;金额;日期;币种\r\n"
                                  "A1; funding ;balance;1.234,50;2024/3/1;cny\r\n;;;;\r\n";
        QCOMPARE(countsOf(imported(saved).json()), "0 1 0 0");
    }

    void reportsEachBadRowAndPostsThemOnceMended() {
        const std::string head = "order_no,debit_account,credit_account,amount,date\nA1,funding,balance,1.00,\n";
        const Answer import = imported(head + "\nA2,funding,balance,1.005,\n4.2E+27,funding,balance,1,\n"
                                              "A4,funding,nowhere,1,\nA5,balance,funding,9,\nA1,funding,balance,2,\n"
                                              "A6,funding,balance,1,2023-12-31\nA7,funding,balance,-1,\n,funding,,1,\n",
                                       "?skip_unreadable=true");
        QCOMPARE(countsOf(import.json()), "1 0 0 8");
        auto errors = errorsOf(import);
        for (const auto& [line, cause] : std::map<int, const char*>{{4, "\"1.005\""},
                                                                    {5, "scientific"},
                                                                    {6, "unknown_account"},
                                                                    {7, "insufficient_funds"},
                                                                    {8, "order_no_conflict"},
                                                                    {9, "period_closed"},
                                                                    {10, "more than zero"},
                                                                    {11, "is empty"}}) {
            QVERIFY2(errors[line].contains(cause), qPrintable(QString::number(line) + ' ' + errors[line]));
        }
        QCOMPARE(book_->report("import-errors", {"--search", std::to_string(import.number("/id"))}).size(), 8U);
        QCOMPARE(countsOf(imported(head + "A2,funding,balance,1.01,\n").json()), "1 1 0 0");
        QCOMPARE(balanceOf("balance"), 201);
    }

    void postsAVouchersRowsTogetherOrNotAtAll() {
        client_->put("/v1/accounts/tips", R"({"currency":"CNY"})");
        const Answer import = imported("order_no,account,debit,credit\n"
                                       "J1,funding,10,0.00\nJ1,balance,,9\nJ1,tips,,1\n"
                                       "SPLIT,funding,1,\nSPLIT,balance,,1\n"
                                       "TYPO,funding,1,\nTYPO,balance,,1\nTYPO,tips,,x\n"
                                       "SPLIT,funding,2,\nSPLIT,tips,,2\n"
                                       "TWICE,funding,1,\nTWICE,tips,,1\nTWICE,funding,1,\nTWICE,tips,,1\n",
                                       "?skip_unreadable=true");
        QCOMPARE(countsOf(import.json()), "3 0 0 11");
        auto errors = errorsOf(import);
        QVERIFY(errors[5].contains("several places") && errors[7].contains("Line 9") && errors[14].contains("twice"));
        QCOMPARE(balanceOf("funding"), -1000);
    }

    void takesOtherKindsInTheirOwnCurrency() {
        book_->must(
            {"account", "add", "yen", "--merchant", merchant_, "--currency", "JPY", "--overdraft", "unlimited"});
        client_->put("/v1/accounts/purse", R"({"currency":"JPY"})");
        const Answer import = imported("order_no,kind,from,to,amount,currency,ref\n"
                                       "Y1,Transfer,yen,purse,500,JPY,\nR1,refund,,,2,,Y1\nR2,refund,,,2,JPY,Y1\n"
                                       "A1,,funding,balance,5,,\nA2,reversal,,,,,A1\nO1,opening,,,,,\n",
                                       "?skip_unreadable=true");
        QCOMPARE(countsOf(import.json()), "4 0 0 2");
        QVERIFY(errorsOf(import)[3].startsWith("currency_mismatch"));
        QCOMPARE(balanceOf("purse"), 498);
    }

    void bringsInStockOncePerItemAndDelivery() {
        const std::string stock = "SKU,Name,Qty\ntea,Tea,12\nmug,Mug,0\ntypo,,3\ncup,Cup,1\ncup,Cup,1\nTotal,All,17\n";
        QCOMPARE(countsOf(imported(stock, "?type=stock&skip_unreadable=true").json()), "1 0 2 3");
        QCOMPARE(countsOf(imported("sku,name,quantity\ncup,Cup,2\ntea,Tea,12\n", "?type=stock").json()), "1 1 0 0");
        QCOMPARE(countsOf(imported("delivery,sku,quantity\nD1,tea,12\nD1,mug,3\n", "?type=stock").json()), "2 0 0 0");
        QCOMPARE(client_->get("/v1/items/tea").number("/on_hand"), 24);
        QCOMPARE(client_->get("/v1/items/typo").status, 404);
        QCOMPARE(client_->put("/v1/items/tea", R"({"name":"Green","revision":1})").text("/name"), "Green");
    }

    void leavesOpeningBalancesToStaff() {
        const std::string csv = "merchant,account,debit,credit,currency\n,bank,100.00,,\n" + merchant_ +
                                ",wallet,,99,\n" + merchant_ + ",dollars,,5,USD\n" + merchant_ +
                                ",owing,1,,\nnobody,wallet,,1,\n";
        QCOMPARE(client_->post("/v1/imports?type=opening-balances", csv).status, 403);
        const Ran first = importedByStaff("opening-balances", csv);
        QCOMPARE(first.exitCode, 2);
        QCOMPARE(countsOf(first.json()), "3 0 0 2");
        QCOMPARE(first.json().at("errors").at(1).at("line"), 6);
        QCOMPARE(client_->get("/v1/accounts/owing").status, 404);
        QCOMPARE(client_->get("/v1/accounts/wallet/entries").text("/data/0/date"), "2024-01-01");

        const Ran again =
            importedByStaff("opening-balances", "account,balance\nwallet,99.00\n", {"--merchant", merchant_});
        QVERIFY2(again.ok(), again.describe());
        QCOMPARE(countsOf(again.json()), "0 1 0 0");
        QCOMPARE(balanceOf("wallet"), 9900);
        QCOMPARE(client_->get("/v1/imports").body, R"({"data":[]})");
        QVERIFY(importedByStaff("opening-balances", "account,balance\nwallet,1\n").failedWith("merchant"));
        QVERIFY(
            importedByStaff("opening-balances", "merchant,account,debit,credit,closing\n").failedWith("as well as"));
    }

    void holdsAClerksFileForASecondPerson() {
        const TestStaff makerSignedIn(*book_, *server_, "approver", "maker");
        TestStaff checkerSignedIn(*book_, *server_, "approver", "checker");
        posting::Book book(book_->home().address());
        const office::Actor maker{"maker", office::Role::Approver};
        const ImportOrder order{.type = ImportType::OpeningBalances, .merchant = MerchantCode(merchant_)};
        const std::string csv = "account,balance\nbalance,7\n";
        QVERIFY_THROWS_EXCEPTION(Failure, office::startImport(book, {"viewer", office::Role::Viewer}, order, csv));
        const JobId id = office::startImport(book, maker, order, csv).job.id;
        QCOMPARE(office::startImport(book, maker, order, csv).job.id, id);
        QVERIFY_THROWS_EXCEPTION(Failure, office::perform(book, maker, office::approveImport, id));
        QCOMPARE(countsOf(imported(transfers(1)).json()), "1 0 0 0");
        QCOMPARE(balanceOf("balance"), 1);

        const office::Actor checker{"checker", office::Role::Approver};
        QCOMPARE(office::readImportFile(book, checker, id), csv);
        checkerSignedIn.must("/imports/" + std::to_string(id.value) + "/approve");
        QTRY_COMPARE_WITH_TIMEOUT(balanceOf("balance"), 701, patienceMs);
    }

    void keepsMerchantsApart() {
        const Answer import = imported("merchant,order_no,from,to,amount\nother,A1,funding,balance,1\n");
        QVERIFY(errorsOf(import)[2].contains("is not the merchant"));
        Client stranger = server_->client(book_->addMerchant("other"));
        QCOMPARE(stranger.get(pathOf(import)).status, 404);
        QCOMPARE(stranger.get(pathOf(import) + "/errors").status, 404);
        QCOMPARE(stranger.post(pathOf(import) + "/cancel").status, 404);
    }

    void refusesAnUnreadableFileBeforePostingAnyOfIt() {
        QVERIFY(client_->post("/v1/imports", "order_no,from,to,amuont\n").text("/detail").find("amount") !=
                std::string::npos);
        QCOMPARE(client_->post("/v1/imports", "").status, 400);
        QCOMPARE(imported(transfers(0)).text("/state"), "done");
        const Answer damaged = imported(transfers(20'000) + "\xB2\xE8,funding,balance,1\n");
        QCOMPARE(damaged.text("/state"), "failed");
        QVERIFY2(damaged.text("/error").find("20002") != std::string::npos, damaged.describe());
        QCOMPARE(balanceOf("balance"), 0);
        imported("sku,name,quantity\ntea,\xB2\xE8,1\n", "?type=stock&encoding=GB18030");
        QCOMPARE(client_->get("/v1/items/tea").text("/name"), "茶");
    }

    void aTakenNumberComesBeforeTheCurrencyOfARow() {
        book_->must({"account", "add", "t", "--merchant", merchant_, "--overdraft", "unlimited", "--currency", "USD"});
        client_->put("/v1/accounts/w", R"({"currency":"USD"})");
        const Arguments mine{"--merchant", merchant_};
        const char* transfers = "order_no,debit_account,credit_account,amount,currency\nu1,t,w,10,USD\nk1,t,w,5,USD\n";
        QVERIFY(importedByStaff("vouchers", transfers, mine).ok());
        const Ran refund = importedByStaff("vouchers", "order_no,kind,ref,amount\nk1,refund,u1,1.00\n", mine);
        QVERIFY2(refund.out.find("order_no_conflict") != std::string::npos, refund.describe());
    }

    void stopsWhenCancelled() {
        store::Connection blocker(book_->home().address());
        const Answer started = startedAndStuck(blocker);
        const Answer cancelled = client_->post(pathOf(started) + "/cancel");
        QCOMPARE(cancelled.text("/state"), "cancelled");
        store::rollBack(blocker);
        client_->put("/v1/accounts/behind-the-stuck-chunk", R"({"currency":"CNY"})");
        QCOMPARE(client_->get(pathOf(started)).body, cancelled.body);
        QCOMPARE(balanceOf("balance"), cancelled.number("/posted"));

        while (store::pruneImports(book_->sql(), now()) > 0) {
        }
        QCOMPARE(store::readImportFile(book_->sql(), JobId(started.number("/id"))), "");
        QVERIFY(!errorsOf(started).empty());
        while (store::pruneImports(book_->sql(), now() + store::badRowRetention) > 0) {
        }
        QVERIFY(errorsOf(started).empty());
    }

    void stopsWhenItsKeyIsRevoked() {
        const JobId running = pausedHalfway([&] { client_->post("/v1/imports", transfers(3000)); });
        const JobId waiting(
            client_->post("/v1/imports", "order_no,from,to,amount\nW,funding,balance,1\n").number("/id"));
        const json::value keyId = book_->report("keys", {"--merchant", merchant_}).at(0).at("key_id");
        client_ = server_->client(stringOf(book_->must({"merchant", "key", "add", merchant_}).json().at("key")));
        book_->must({"merchant", "key", "revoke", merchant_, json::serialize(keyId)});
        QCOMPARE(resumed(running).job.error.value().english(), "This API key has been revoked.");
        QCOMPARE(ended(waiting).job.state, JobState::Failed);
        QCOMPARE(balanceOf("balance"), 1485);
        QCOMPARE(countsOf(imported(transfers(3000)).json()), "1485 1485 0 30");
    }

    void stopsWhenItsClerkIsDisabled() {
        TestStaff clerk(*book_, *server_, "clerk");
        const Answer held = clerk.submit("/imports?merchant=" + merchant_, transfers(1));
        std::string deliveries = "order_no,sku,name,quantity\n";
        for (int row = 1; row <= 3000; ++row) {
            deliveries += "D" + std::to_string(row) + (row == 2000 ? ",unknown,,1\n" : ",tea,Tea,1\n");
        }
        const JobId id = pausedHalfway([&] { clerk.submit("/imports?type=stock&merchant=" + merchant_, deliveries); });
        book_->must({"user", "disable", "clerk"});
        QVERIFY(resumed(id).job.error.value().english().find("\"clerk\"") != std::string::npos);
        QCOMPARE(client_->get("/v1/items/tea").number("/on_hand"), 1500);
        QVERIFY(book_->run({"import", "approve", std::to_string(held.number("/id"))}).failedWith("\"clerk\""));
    }

    void stopsWhenItsApproverIsDemoted() {
        TestStaff clerk(*book_, *server_, "clerk", "second-clerk");
        TestStaff approver(*book_, *server_, "approver");
        const JobId ahead = pausedHalfway([&] { client_->post("/v1/imports", transfers(3000)); });
        const JobId id(clerk.submit("/imports?merchant=" + merchant_, "order_no,from,to,amount\nW,funding,balance,1\n")
                           .number("/id"));
        approver.must("/imports/" + std::to_string(id.value) + "/approve");
        book_->must({"user", "set", "approver", "--role", "clerk"});
        client_->post("/v1/imports/" + std::to_string(ahead.value) + "/cancel");
        QVERIFY(ended(id).job.error.value().english().find("\"approver\"") != std::string::npos);
        QCOMPARE(client_->get("/v1/vouchers/W").status, 404);
    }

    void stopsWhenTheCommandIsInterrupted() {
        writeFile(book_->scratch("long.csv"), transfers(3000));
        const Arguments command{"import", "vouchers",     book_->scratch("long.csv"), "--merchant", merchant_,
                                "--data", book_->folder()};
        for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
            std::optional<Process> import;
            const JobId id = pausedHalfway([&] { import.emplace(counterfoilProgram(), command); });
            import->signal(signal);
            const Ran ran = import->wait();
            QCOMPARE(ran.exitCode, 128 + signal);
            QVERIFY2(ran.err.find("stopped after 1500 of 3000 rows") != std::string::npos, ran.describe());
            QCOMPARE(ended(id).job.state, JobState::Cancelled);
            QCOMPARE(balanceOf("balance"), 1485);
        }
        QCOMPARE(countsOf(importedByStaff("vouchers", transfers(3000), {"--merchant", merchant_}).json()),
                 "1485 1485 0 30");
    }

    void resumesOnAnotherServerAfterAKill() {
        store::Connection blocker(book_->home().address());
        const Answer started = startedAndStuck(blocker);
        server_->kill();
        store::rollBack(blocker);
        book_->sql().execute(store::Sql("UPDATE jobs SET due_at = 0 WHERE state = 'running'")); // the lease runs out
        server_.emplace(*book_);
        const TestServer rival(*book_);
        client_ = server_->client(key_);
        QCOMPARE(countsOf(awaited(pathOf(started)).json()), "2970 0 0 30");
        QCOMPARE(balanceOf("balance"), 2970);
        QCOMPARE(book_->report("imports", {"--merchant", merchant_}).at(0).at("done"), 3000);
    }
};

COUNTERFOIL_SUITE(ImportTest)

} // namespace counterfoil::test

#include "import_test.moc"
