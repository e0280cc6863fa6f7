#include "core/posting/submission.h"
#include "core/reports/report.h"
#include "core/store/ledger/day_changes.h"
#include "core/store/ledger/stock_moves.h"
#include "core/store/payments/tracked.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/rows_read.h"
#include "tests/support/vouchers.h"

namespace counterfoil::test {

/// A short request cannot set off much work by naming long vouchers, or an item with a long past.
class BoundedWorkTest : public QObject {
    Q_OBJECT

    using Sql = store::Sql;

    static constexpr std::size_t longVoucherBytes = 120 * 1024;
    /// Together they pass twice the limit on what is looked up.
    static constexpr int longVouchers = 600;
    static constexpr int inFullBatch = 60;

    TestBook book_{{"--start", "2024-01-01"}};
    TestServer server_{book_};
    TestMerchant shop_{book_, server_};

    static json::object shortTransfer(int number) {
        return transferOf("long-" + std::to_string(number), "funding", "balance", 1);
    }

    static std::string batchOfLong(int first) {
        std::string body = R"({"vouchers":[)";
        for (int number = first; number < first + inFullBatch; ++number) {
            body += json::serialize(shortTransfer(number)).insert(1, longVoucherBytes, ' ') + ',';
        }
        body.back() = ']';
        return body + '}';
    }

    static std::vector<json::object> each(int count, const std::function<json::object(int)>& make) {
        std::vector<json::object> vouchers;
        vouchers.reserve(count);
        for (int number = 0; number < count; ++number) {
            vouchers.push_back(make(number));
        }
        return vouchers;
    }

    static json::object reversal(int number) {
        return reversalOf("undo-" + std::to_string(number), "long-" + std::to_string(number));
    }

private slots:
    void initTestCase() {
        for (int first = 0; first < longVouchers; first += inFullBatch) {
            QCOMPARE(shop_.post("/v1/batches", batchOfLong(first)).status, 200);
        }
        QCOMPARE(shop_.balanceOf("balance"), longVouchers);
    }

    void aBatchThatNamesTooMuchPostsNothing() {
        std::vector<json::object> abortedAtOnce = each(longVouchers, shortTransfer);
        abortedAtOnce.front() = transferOf("new", "funding", "nowhere", 1);
        for (const json::object& batch :
             {batchOf(each(longVouchers, shortTransfer)), batchOf(each(longVouchers, reversal)),
              batchOf(each(longVouchers, [](int) { return shortTransfer(0); })), batchOf(abortedAtOnce, true)}) {
            const Answer answer = shop_.post("/v1/batches", batch);
            QVERIFY2(answer.code() == "too_large", answer.describe().left(300));
            QCOMPARE(answer.number("/limit"), std::int64_t{posting::maxBytesLookedUp});
        }
        QCOMPARE(shop_.balanceOf("balance"), longVouchers);
    }

    void aFullBatchCanBeSentAgain() {
        const Answer answer = shop_.post("/v1/batches", batchOfLong(0));
        QCOMPARE(answer.at("/results").as_array().size(), std::size_t{inFullBatch});
        const json::value results = answer.at("/results");
        for (const json::value& result : results.as_array()) {
            QVERIFY(result.at("replayed").as_bool());
        }
    }

    void whatIsNotReadAheadIsStillFound() {
        // Another process's write empties the writer's caches.
        book_.addMerchant("other");
        // The first 200 use up what a group reads ahead, and all of them less than it may look up.
        constexpr int fresh = 60;
        const auto voucher = [](int number) { return shortTransfer(number < fresh ? longVouchers + number : number); };
        const Answer answer = shop_.post("/v1/batches", batchOf(each(230, voucher), true));
        QVERIFY2(answer.at("/results/229/replayed").as_bool(), answer.describe().left(300));
        QCOMPARE(shop_.balanceOf("balance"), longVouchers + fresh);
    }

    void heldMoneysPastIsReadByDays() {
        constexpr int holds = 900;
        const Date first = parseDate("2024-03-01").value();
        shop_.openAccount("deposits");
        shop_.mustPost(with(transferOf("deposit", "funding", "deposits", 10'000), {{"date", formatDate(first)}}));
        const auto hold = [&](int number) {
            return with(holdOf("hold-" + std::to_string(number), "deposits", "funding", 2),
                        {{"date", formatDate(first + std::chrono::days(number % 3))}});
        };
        QCOMPARE(shop_.post("/v1/batches", batchOf(each(holds, hold))).status, 200);
        book_.must({"summarise"});
        shop_.mustPost(hold(holds + 1));

        store::Connection& db = book_.sql();
        const Gauge gauge{Gauge::Of::Account,
                          db.value<std::int64_t>(Sql("SELECT id FROM accounts WHERE name = 'deposits'")).value()};
        const std::int64_t before = rowsReadSoFar(db);
        const DayChanges changes = store::dayChangesOf(db, {gauge}, first).at(gauge);
        QVERIFY(rowsReadSoFar(db) - before < holds / 5);
        QVERIFY(changes == (DayChanges{{first + std::chrono::days(1), -602}, {first + std::chrono::days(2), -600}}));

        db.execute(Sql("UPDATE day_holds SET amount = amount + 1"));
        QVERIFY(book_.run({"verify"}).failedWith("summary differs"));
        book_.must({"summarise", "--afresh"});
    }

    void anItemsPastIsReadByDays() {
        constexpr int moves = 900;
        const Date first = parseDate("2024-03-01").value();
        shop_.addItem("tea");
        const auto restock = [&](int number) {
            return with(stockVoucher("in-" + std::to_string(number), "restock", {{"tea", 2}}),
                        {{"date", formatDate(first + std::chrono::days(number % 3))}});
        };
        QCOMPARE(shop_.post("/v1/batches", batchOf(each(moves, restock))).status, 200);
        book_.must({"summarise"});
        shop_.mustPost(restock(moves + 1));

        store::Connection& db = book_.sql();
        const ItemId tea = db.value<ItemId>(Sql("SELECT id FROM items")).value();
        const Gauge gauge{Gauge::Of::Item, tea.value};
        const std::int64_t before = rowsReadSoFar(db);
        const DayChanges changes = store::dayChangesOf(db, {gauge}, first).at(gauge);
        const store::StockMoved moved = store::stockMovedSince(db, {tea}, first + std::chrono::days(1)).at(tea);
        QVERIFY(rowsReadSoFar(db) - before < moves / 5);
        QVERIFY(changes == (DayChanges{{first + std::chrono::days(1), 602}, {first + std::chrono::days(2), 600}}));
        QCOMPARE(moved.onHand, 1202);
        QCOMPARE(moved.moves, 601);
    }

    void verifyFindsAnEditedDayOfStock() {
        book_.must({"verify"});
        QCOMPARE(book_.sql().execute(Sql("UPDATE day_stock SET on_hand = on_hand + 1 LIMIT 1")), 1);
        const Ran ran = book_.run({"verify"});
        QVERIFY2(ran.failedWith("summary differs from the journal"), ran.describe());
        book_.must({"summarise", "--afresh"});
        book_.must({"verify"});
    }

    void aPageOfTheJournalEndsOnceItIsLarge() {
        constexpr int vouchers = 12;
        constexpr int linesOfEach = 400;
        json::array lines;
        for (int line = 0; line < linesOfEach; line += 2) {
            lines.push_back({{"account", "funding"}, {"debit", 7}});
            lines.push_back({{"account", "balance"}, {"credit", 7}});
        }
        const auto wide = [&](int number) {
            return with(transferOf("wide-" + std::to_string(number), "funding", "balance", 1),
                        {{"lines", lines}, {"memo", std::string(4096, 'm')}});
        };
        const Answer posted = shop_.post("/v1/batches", batchOf(each(vouchers, wide)));
        const std::string beforeThem = std::to_string(posted.number("/results/0/voucher/seq") - 1);

        store::Connection& db = book_.sql();
        const BookInfo info = store::readBookInfo(db).value();
        store::Snapshot snapshot{db, info, store::beginSnapshot(db)};
        for (const Filter& filter : {Filter{.after = beforeThem}, Filter{.minAmount = Money(2), .descending = true}}) {
            std::vector<std::size_t> pages;
            store::forEachPage(
                filter,
                [&](const Filter& page) { return reports::run(reports::findReport("journal"), snapshot, page); },
                [&](const std::vector<Row>& rows) { pages.push_back(rows.size() / linesOfEach); });
            QCOMPARE(pages, (std::vector<std::size_t>{5, 5, 2}));
        }
        store::commit(db);
    }

    void exceptionsOfAllStatesComeInOneOrder() {
        store::Connection& db = book_.sql();
        const std::vector<Seq> seqs =
            db.all(Sql("SELECT seq FROM vouchers WHERE order_no LIKE 'in-%' ORDER BY seq LIMIT 40"),
                   [](store::Result& row) { return row.take<Seq>(); });
        for (const Seq seq : seqs) {
            const auto state = seq.value % 7 == 0   ? ExceptionState::Refunding
                               : seq.value % 3 == 0 ? ExceptionState::Open
                                                    : ExceptionState::Resolved;
            db.execute(Sql("INSERT INTO standings VALUES (?, 1, 0, '', ?, ?)", seq, wordOf(state),
                           json::serialize(toJson(Standing{.voucher = seq}))));
        }
        for (const bool descending : {false, true}) {
            std::vector<Seq> found;
            Filter filter{.descending = descending, .limit = 4};
            do {
                const auto page = store::listExceptions(db, filter);
                QCOMPARE(page.rows.size(), 4U);
                for (const store::Tracked& exception : page.rows) {
                    found.insert(descending ? found.begin() : found.end(), exception.voucher.seq);
                }
                filter.after = page.next;
            } while (filter.after);
            QVERIFY(found == seqs);
        }
    }
};

COUNTERFOIL_SUITE(BoundedWorkTest)

} // namespace counterfoil::test

#include "bounded_work_test.moc"
