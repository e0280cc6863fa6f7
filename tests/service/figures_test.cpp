#include "core/office/proposals/types.h"
#include "core/reports/report.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/staff.h"

#include <boost/json/value_from.hpp>

#include <QRegularExpression>

#include <random>

namespace counterfoil::test {

/// A figure means the same wherever it is shown.
class FiguresTest : public QObject {
    Q_OBJECT

    TestBook book_{{"--start", "2024-01-01"}};
    TestServer server_{book_};
    Checkout checkout_{book_, server_};
    TestStaff viewer_{book_, server_, "viewer"};

    /// Each of `vouchers` credits `balance` on `linesEach` lines, on some day of January. Returns the rows that the
    /// statement should have, as "date seq balance".
    static QStringList postInNoOrder(TestMerchant& shop, int vouchers, int linesEach) {
        std::mt19937 random(vouchers * linesEach);
        std::vector<json::object> requests;
        for (int at = 0; at < vouchers; ++at) {
            json::array lines(linesEach, json::object{{"account", "balance"}, {"credit", at + 1}});
            lines.push_back(json::object{{"account", "funding"}, {"debit", linesEach * (at + 1)}});
            const Date date = *parseDate("2024-01-01") + std::chrono::days(random() % 12);
            requests.push_back(with(transferOf(std::to_string(at), "funding", "balance", 1),
                                    {{"date", formatDate(date)}, {"lines", lines}}));
        }
        shop.post("/v1/batches", batchOf(requests, true));
        std::ranges::stable_sort(requests, {},
                                 [](const json::object& request) { return stringOf(request.at("date")); });
        QStringList rows;
        std::int64_t balance = 0;
        for (const json::object& request : requests) {
            for (int line = 0; line < linesEach; ++line) {
                balance += request.at("lines").at(line).at("credit").as_int64();
                rows << spelt(request.at("date"), request.at("order_no"), balance);
            }
        }
        return rows;
    }

    static QString spelt(const json::value& date, const json::value& orderNo, std::int64_t balance) {
        return QString::fromStdString(stringOf(date) + ' ' + stringOf(orderNo) + ' ' + std::to_string(balance));
    }

    QStringList statement(const TestMerchant& shop, const std::string& criteria) {
        QStringList rows;
        for (const json::object& row : viewer_.rows("account-statement?merchant=" + shop.merchantCode() + criteria)) {
            if (row.at("kind") != "opening") {
                rows << spelt(row.at("date"), row.at("order_no"), row.at("balance").as_int64());
            }
        }
        return rows;
    }

private slots:
    void aStatementIsInDateOrderWithOneBalanceForEachRow_data() {
        QTest::addColumn<int>("linesEach");
        QTest::newRow("a small account") << 1;
        QTest::newRow("one that is read a day at a time") << 130;
    }

    void aStatementIsInDateOrderWithOneBalanceForEachRow() {
        QFETCH(const int, linesEach);
        TestMerchant shop(book_, server_);
        QStringList all = postInNoOrder(shop, 40, linesEach);
        const std::string paged = "&limit=" + std::to_string(7 * linesEach - 1);
        QCOMPARE(statement(shop, paged), all);
        book_.must({"summarise"});
        QCOMPARE(statement(shop, paged + "&from=2024-01-04&to=2024-01-06"),
                 all.filter(QRegularExpression("^2024-01-0[456]")));
        std::ranges::reverse(all);
        QCOMPARE(statement(shop, paged + "&descending=true&to=2024-01-09"), all.filter("2024-01-0"));
    }

    void theVolumeCountsMoneyOnce() {
        TestMerchant shop(book_, server_);
        const auto volume = [&] {
            const auto rows = book_.report("daily-volume", {"--merchant", shop.merchantCode()});
            std::int64_t sum = 0;
            for (const json::object& row : rows) {
                sum += row.at("amount").as_int64();
            }
            return sum;
        };
        const auto onOverview = [&] {
            const Answer overview = viewer_.get("/overview");
            return overview.number("/days/12/amount") + overview.number("/days/13/amount");
        };
        const std::int64_t before = onOverview();
        const Answer order = shop.mustPost(orderOf("sale", 10'000));
        shop.mustPost(orderOf("abandoned", 777));
        shop.mustPost(endingOf("given-up", "close", "abandoned"));
        QCOMPARE(volume(), 0);
        checkout_.report("payment.failed", order.json(), {{"trade_no", "V0"}});
        checkout_.pay(order, "V1");
        QCOMPARE(volume(), 10'000);

        checkout_.report("refund.succeeded", shop.mustPost(refundOf("back", "sale", 2000)).json());
        shop.mustPost(holdOf("hold", "balance", "funding", 500));
        shop.mustPost(with(endingOf("take", "capture", "hold"), {{"amount", 300}}));
        shop.mustPost(payoutOf("out", 40));
        book_.must({"payout", "confirm", "out", "--merchant", shop.merchantCode()});
        QCOMPARE(volume(), 12'340);
        book_.must({"summarise"});
        QCOMPARE(volume(), 12'340);
        QCOMPARE(onOverview() - before, 12'340);
    }

    void soItDoesWhatARestoreHadLost() {
        TestMerchant shop(book_, server_);
        const auto volume = [&](const Arguments& filter) {
            std::int64_t sum = 0;
            for (const json::object& row : book_.report("daily-volume", filter)) {
                sum += row.at("amount").as_int64();
            }
            return sum;
        };
        const auto lost = [&](const json::object& request) { return shop.post("/v1/vouchers?dry_run=true", request); };
        const std::int64_t before = volume({});
        checkout_.pay(lost(orderOf("sale", 10'000)), "W1");
        shop.mustPost(orderOf("sale", 10'000));
        checkout_.report("refund.succeeded", lost(refundOf("back", "sale", 2000)).json());
        shop.mustPost(refundOf("back", "sale", 2000));
        QCOMPARE(figuresOf(shop, "sale"), "paid 10000 2000");
        for (int summarised = 0; summarised < 2; ++summarised) {
            QCOMPARE(volume({}) - before, 12'000);
            QCOMPARE(volume({"--merchant", shop.merchantCode()}), 12'000);
            book_.must({"summarise"});
        }
    }

    void aRefundThatIsPaidAfterItFailedIsARefund() {
        TestMerchant shop(book_, server_);
        checkout_.pay(shop.mustPost(orderOf("sale", 10'000)), "L1");
        const json::object refund = shop.mustPost(refundOf("back", "sale", 2000)).json();
        checkout_.report("refund.failed", refund);
        checkout_.report("refund.succeeded", refund);
        std::int64_t refunds = 0;
        for (const json::object& day : book_.report("merchant-statement", {"--merchant", shop.merchantCode()})) {
            refunds += day.at("refunds").as_int64();
            QCOMPARE(day.at("other"), 0);
        }
        QCOMPARE(refunds, -2000);
    }

    void andIsTakenOnceOnEveryDay() {
        TestMerchant shop(book_, server_);
        const json::object order = shop.mustPost(orderOf("sale", 2000, {{"date", "2024-02-01"}})).json();
        checkout_.report("payment.succeeded", order, {{"trade_no", "L2"}, {"time", "2024-02-01T12:00:00Z"}});
        const json::object refund =
            shop.mustPost(with(refundOf("back", "sale", 2000), {{"date", "2024-02-02"}})).json();
        checkout_.report("refund.failed", refund, {{"time", "2024-02-09T12:00:00Z"}});
        checkout_.report("refund.succeeded", refund, {{"time", "2024-02-03T12:00:00Z"}});
        QCOMPARE(stringOf(vouchersOf(shop, "refund_succeeded").at(0).at("date")), "2024-02-09");
        for (const json::object& day : book_.report("merchant-statement", {"--merchant", shop.merchantCode()})) {
            QVERIFY(day.at("closing").as_int64() >= 0);
        }
    }

    void aStatementFindsADayThatIsSpreadOverTheJournal() {
        TestMerchant shop(book_, server_);
        TestMerchant other(book_, server_);
        QStringList all = postInNoOrder(shop, 40, 130);
        for (int batch = 0; batch < 51; ++batch) {
            std::vector<json::object> filler;
            filler.reserve(1000);
            for (int at = 0; at < 1000; ++at) {
                filler.push_back(transferOf(std::to_string(batch * 1000 + at), "funding", "balance", 1));
            }
            other.post("/v1/batches", batchOf(filler));
        }
        shop.mustPost(with(transferOf("late", "funding", "balance", 1), {{"date", "2024-01-03"}}));
        all = all.filter(QRegularExpression("^2024-01-0[123]"));
        all << spelt("2024-01-03", "late", all.back().section(' ', -1).toLongLong() + 1);
        QCOMPARE(statement(shop, "&to=2024-01-03"), all);
        std::ranges::reverse(all);
        QCOMPARE(statement(shop, "&to=2024-01-03&descending=true"), all);
    }

    void aValueThatNoRowCanHaveIsRefused() {
        QVERIFY(
            book_.run({"report", "payouts", "--state", "pending"}).failedWith("one of requested, paid_out, failed"));
        QVERIFY(book_.run({"report", "bills", "--channel", "nobody"}).failedWith("nobody"));
        TestMerchant shop(book_, server_);
        const Answer feed = shop.get("/v1/vouchers?kind=orders");
        QCOMPARE(feed.code(), "invalid_request");
        QVERIFY2(QString::fromStdString(feed.text("/detail")).contains(" order, "), feed.describe());
        for (const office::ProposalType* type : office::proposalTypes()) {
            QCOMPARE(viewer_.get("/reports/proposals?kind=" + std::string(type->name)).status, 200);
        }
        for (const reports::Report* report : reports::allReports()) {
            const std::string path = "/reports/" + std::string(report->name);
            if (std::ranges::count(report->criteria, "state") > 0) {
                QCOMPARE(viewer_.get(path + "?state=Done").code(), "invalid_request");
                // That report is of one run, and this book has none.
                const bool ofARun = report->name == "run-payouts";
                const std::string state = "?state=" + std::string(report->states.at(0));
                QCOMPARE(viewer_.get(path + state + (ofARun ? "&search=1" : "")).status, ofARun ? 404 : 200);
            }
            if (std::ranges::count(report->criteria, "kind") > 0 && report->name != "staff-log") {
                QCOMPARE(viewer_.get(path + "?kind=orders").code(), "invalid_request");
            }
        }
    }

    void aReportUnderJsonIsJson() {
        const std::vector<json::object> rows = book_.report("merchants");
        QVERIFY(rows.size() > 1);
        QCOMPARE(json::parse(book_.run({"report", "merchants", "--json"}).out), json::value_from(rows));
        QCOMPARE(book_.run({"report", "drafts", "--json"}).out, "[]\n");
        QVERIFY(book_.run({"report", "merchants", "--json", "--format", "csv"}).failedWith("--out"));
    }
};

COUNTERFOIL_SUITE(FiguresTest)

} // namespace counterfoil::test

#include "figures_test.moc"
