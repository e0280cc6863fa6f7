#include "tests/files/files.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/staff.h"

#include <QDate>

namespace counterfoil::test {

/// Coverage, fee income and ageing, of one small book whose figures are worked out here.
class MoneyReportsTest : public QObject {
    Q_OBJECT

    TestBook book_{{"--start", "2024-01-01", "--zone", "UTC"}};
    TestServer server_{book_};
    Checkout checkout_{book_, server_};
    TestStaff viewer_{book_, server_, "viewer"};
    TestMerchant tea_{book_, server_, {"--fee-bps", "100"}};
    TestMerchant rice_{book_, server_, {"--fee-bps", "200"}};

    static std::string daysAgo(int days) {
        return QDateTime::currentDateTimeUtc().date().addDays(-days).toString(Qt::ISODate).toStdString();
    }

    /// Returns its out_trade_no.
    std::string pay(TestMerchant& shop, const std::string& number, std::int64_t amount, const std::string& day) {
        const Answer order = shop.mustPost(orderOf(number, amount, {{"date", "2024-01-01"}}));
        checkout_.report("payment.succeeded", order.json(), {{"trade_no", number}, {"time", day + "T00:00:00Z"}});
        return order.text("/out_trade_no");
    }

    /// These cells of each row, as JSON.
    std::string cells(const std::string& report, const std::vector<const char*>& columns) {
        json::array rows;
        for (const json::object& row : viewer_.rows(report)) {
            json::array& picked = rows.emplace_back(json::array()).as_array();
            for (const char* column : columns) {
                picked.push_back(row.at(column));
            }
        }
        return json::serialize(rows);
    }

    std::int64_t covering(const std::string& item, const std::string& to = "") {
        for (const json::object& row : viewer_.rows(to.empty() ? "coverage" : "coverage?to=" + to)) {
            if (row.at("item") == item.c_str()) {
                return row.at("amount").as_int64();
            }
        }
        throw std::runtime_error("There is no row " + item);
    }

private slots:
    void initTestCase() {
        const std::string bill = "trade_no,out_trade_no,amount,fee,time\nT1," + pay(tea_, "T1", 30'000, "2024-01-10") +
                                 ",300.00,0.50,2024-01-10 00:00\nR1," + pay(rice_, "R1", 10'000, "2024-01-10") +
                                 ",100.00,0.51,2024-01-10 00:00\n";
        book_.must({"reconcile", saved(book_.scratch("bill"), bill.c_str()), "--channel", checkout_.name});
        pay(tea_, "T2", 5000, "2024-02-10");
        book_.must(
            {"channel", "settle", checkout_.name, "--amount", "39899", "--reference", "S", "--date", "2024-02-11"});
        tea_.mustPost(with(payoutOf("P1", 700), {{"date", daysAgo(40)}}));
        tea_.mustPost(with(payoutOf("P2", 20), {{"date", daysAgo(4)}}));
        // For no order, so it waits in suspense.
        checkout_.report("payment.succeeded",
                         json::object{{"out_trade_no", "nobody"}, {"amount", 333}, {"currency", "CNY"}},
                         {{"trade_no", "X1"}, {"time", daysAgo(15) + "T00:00:00Z"}});
    }

    void coverageIsWhatIsHeldLessWhatIsOwed() {
        QCOMPARE(covering("total_held"), 45'000 - 101 + 333);
        QCOMPARE(covering("owed_to_merchants"), 45'000 - 550 - 720);
        QCOMPARE(covering("total_owed"), 45'000 - 550 + 333);
        QCOMPARE(covering("surplus"), 550 - 101);
        QCOMPARE(covering("owed_to_merchants", "2024-01-31"), 40'000 - 500);
        QCOMPARE(covering("surplus", "2024-01-31"), 500 - 101);
    }

    void channelCostsAreSharedOutToTheFen() {
        const std::vector<const char*> figures{"month", "payments", "fee_income", "channel_costs", "margin"};
        QCOMPARE(cells("fee-income?merchant=" + tea_.merchantCode(), figures),
                 R"([["2024-01",30000,300,75,225],["2024-02",5000,50,0,50]])");
        QCOMPARE(cells("fee-income?merchant=" + rice_.merchantCode(), figures), R"([["2024-01",10000,200,26,174]])");
        QCOMPARE(viewer_.rows("fee-income?to=2024-01-31").size(), 2);
        QCOMPARE(cells("fee-income?limit=1", figures), cells("fee-income", figures));
    }

    void eachBalanceIsAged() {
        QCOMPARE(cells("ageing", {"amount", "days_0_1", "days_2_7", "days_8_30", "days_31_90", "days_over_90"}),
                 "[[333,0,0,333,0,0],[720,0,20,0,700,0],[5333,0,0,333,0,5000]]");
    }

    void anOverdrawnMerchantCoversNothing() {
        TestStaff clerk(book_, server_, "clerk");
        TestStaff approver(book_, server_, "approver");
        book_.addFundingAccount(rice_.merchantCode(), "loan");
        const json::array lines{json::object{{"account", "loan"}, {"debit", 11'800}},
                                json::object{{"account", "bank"}, {"credit", 11'800}, {"platform", true}}};
        const Answer draft =
            clerk.must("/drafts", {{"merchant", rice_.merchantCode()}, {"lines", lines}, {"memo", "lent"}});
        approver.must("/drafts/" + std::to_string(draft.number("/id")) + "/approve");
        QCOMPARE(covering("owed_by_merchants"), 2000);
        QCOMPARE(covering("shortfall"), 449 - 2000);
    }
};

COUNTERFOIL_SUITE(MoneyReportsTest)

} // namespace counterfoil::test

#include "money_reports_test.moc"
