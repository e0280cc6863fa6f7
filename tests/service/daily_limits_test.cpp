#include "tests/providers/payments.h"
#include "tests/runner/suite.h"

namespace counterfoil::test {

/// Limits hold at the end of every day, and not only today.
class DailyLimitsTest : public QObject {
    Q_OBJECT

    TestBook book_{{"--start", "2024-11-01"}};
    TestServer server_{book_};
    Checkout checkout_{book_, server_};
    std::optional<TestMerchant> shop_;

    static json::object on(const std::string& day, const json::object& voucher) {
        return with(voucher, {{"date", "2024-" + day}});
    }
    static json::object fund(const std::string& day, const std::string& number, std::int64_t amount) {
        return on(day, transferOf(number, "funding", "wallet", amount));
    }
    static json::object spend(const std::string& day, const std::string& number, std::int64_t amount) {
        return on(day, transferOf(number, "wallet", "funding", amount));
    }
    static json::object tea(const std::string& day, const std::string& number, const std::string& kind, int quantity) {
        return on(day, stockVoucher(number, kind, {{"tea", quantity}}));
    }

    /// "posted", or such as "insufficient_funds 2024-11-20 0".
    static std::string verdictIn(const json::value& result) {
        const json::value* code = result.as_object().if_contains("code");
        if (code == nullptr || !result.as_object().contains("date")) {
            return code == nullptr ? "posted" : stringOf(*code);
        }
        return stringOf(*code) + ' ' + stringOf(result.at("date")) + ' ' + json::serialize(result.at("available"));
    }
    std::string verdictOn(const json::object& voucher) { return verdictIn(shop_->postVoucher(voucher).json()); }
    std::string verdictsOn(const std::vector<json::object>& vouchers, bool atomic) {
        const json::value results = shop_->post("/v1/batches", batchOf(vouchers, atomic)).at("/results");
        std::string verdicts;
        for (const json::value& result : results.as_array()) {
            verdicts += (result.at("status") == 201 ? "posted" : verdictIn(result.at("problem"))) + "; ";
        }
        return verdicts;
    }

    void earn(const std::string& day, const std::string& number, std::int64_t amount) {
        const json::object order = shop_->mustPost(on("11-01", orderOf(number, amount))).json();
        const json::object when{{"trade_no", shop_->merchantCode() + number}, {"time", "2024-" + day + "T12:00:00Z"}};
        QCOMPARE(checkout_.report("payment.succeeded", order, when).status, 200);
    }

    std::string daysPastLimit(const std::string& month) {
        const json::object status = book_.must({"period", "status", month}).json();
        std::string text;
        for (const json::value& days : status.at("days_past_limit").as_array()) {
            if (stringOf(days.at("merchant")) == shop_->merchantCode()) {
                text += stringOf(days.at(days.as_object().contains("sku") ? "sku" : "account")) + ' ' +
                        stringOf(days.at("date")) + ' ' + stringOf(days.at("last_date")) + ' ' +
                        json::serialize(days.at("available")) + "; ";
            }
        }
        return text;
    }

    void setOverdraft(const std::string& overdraft) {
        book_.must({"account", "set", "wallet", "--merchant", shop_->merchantCode(), "--overdraft", overdraft});
    }

private slots:
    void init() {
        shop_.emplace(book_, server_);
        shop_->openAccount("wallet");
        shop_->addItem("tea");
    }

    void nothingIsSpentBeforeItCame() {
        shop_->mustPost(fund("12-10", "F", 10'000));
        shop_->mustPost(tea("12-10", "S", "restock", 10));
        QCOMPARE(verdictOn(spend("11-20", "A", 6000)), "insufficient_funds 2024-11-20 0");
        QCOMPARE(verdictOn(tea("11-20", "B", "deduct", 8)), "insufficient_stock 2024-11-20 0");
        QCOMPARE(verdictOn(spend("12-09", "A", 1)), "insufficient_funds 2024-12-09 0");
        QCOMPARE(verdictOn(spend("12-10", "A", 6000)), "posted");
        QCOMPARE(verdictOn(tea("12-10", "B", "deduct", 8)), "posted");
        QCOMPARE(verdictOn(transferOf("C", "wallet", "funding", 4001)), "insufficient_funds");
    }

    void aLaterDayCanBeTheOneThatLacks() {
        setOverdraft("10");
        for (const json::object& voucher :
             {fund("11-05", "F1", 100), spend("11-15", "S", 80), fund("11-25", "F2", 500)}) {
            shop_->mustPost(voucher);
        }
        QCOMPARE(verdictOn(spend("11-10", "A", 31)), "insufficient_funds 2024-11-15 20");
        // The same from the day summaries, which a server that has forgotten the account reads.
        book_.must({"summarise"});
        setOverdraft("9");
        QCOMPARE(verdictOn(spend("11-10", "A", 30)), "insufficient_funds 2024-11-15 20");
        QCOMPARE(verdictOn(spend("11-10", "A", 29)), "posted");

        const std::string today = shop_->mustPost(transferOf("T", "wallet", "funding", 500)).text("/date");
        QCOMPARE(verdictOn(spend("12-01", "B", 1)), "insufficient_funds " + today + " -9");
    }

    void aBatchSeesItsOwnVouchersAndForgetsThoseUndone() {
        shop_->mustPost(fund("12-10", "F", 1000));
        // A staff operation makes the writer forget the days, so that it reads them in the middle of the batch.
        setOverdraft("0");
        QCOMPARE(verdictsOn({fund("11-05", "A", 100), spend("11-20", "B", 60), spend("11-10", "C", 41)}, true),
                 "batch_aborted; batch_aborted; insufficient_funds 2024-11-20 40; ");
        QCOMPARE(verdictOn(spend("11-20", "B", 1)), "insufficient_funds 2024-11-20 0");
        QCOMPARE(verdictsOn({fund("11-05", "A", 100), spend("11-20", "B", 60), spend("11-10", "C", 41),
                             spend("11-10", "D", 40)},
                            false),
                 "posted; posted; insufficient_funds 2024-11-20 40; posted; ");
    }

    void aBatchOfManyAccountsIsJudgedAsEachAloneWouldBe() {
        std::vector<json::object> spends;
        std::string expected;
        for (int account = 0; account < 12; ++account) {
            const std::string name = "w" + std::to_string(account);
            shop_->openAccount(name);
            shop_->mustPost(on(account % 3 == 0 ? "11-21" : "11-20", transferOf("F" + name, "funding", name, 5)));
            spends.push_back(on("11-20", transferOf("S" + name, name, "funding", 5)));
            expected += account % 3 == 0 ? "insufficient_funds 2024-11-20 0; " : "posted; ";
        }
        setOverdraft("0");
        QCOMPARE(verdictsOn(spends, false), expected);
    }

    void callersAtOnceShareOneDaysMoney() {
        shop_->mustPost(fund("11-05", "F1", 7));
        shop_->mustPost(fund("12-10", "F2", 1000));
        const TestServer other(book_);
        const auto answers = atOnce(24, [&](int caller) {
            return (caller % 4 == 0 ? other : server_)
                .client(shop_->apiKey())
                .post("/v1/vouchers", spend("11-" + std::to_string(10 + caller % 9), "S" + std::to_string(caller), 1));
        });
        QCOMPARE(countStatus(answers, 201), 7);
        QCOMPARE(countStatus(answers, 422), 17);
    }

    void whatWasHeldOrReservedThenWasNotAvailable() {
        shop_->mustPost(fund("11-05", "F", 100));
        shop_->mustPost(tea("11-05", "S", "restock", 5));
        const json::object hold = with(holdOf("H", "wallet", "balance", 70), {{"items", itemsOf({{"tea", 4}})}});
        QCOMPARE(verdictOn(on("11-04", hold)), "insufficient_stock 2024-11-04 0");
        shop_->mustPost(on("11-10", hold));
        shop_->mustPost(on("11-20", endingOf("R", "release", "H")));
        for (const bool remembered : {true, false}) {
            if (!remembered) {
                setOverdraft("0");
            }
            QCOMPARE(verdictOn(spend("11-06", "A", 31)), "insufficient_funds 2024-11-10 30");
            QCOMPARE(verdictOn(tea("11-19", "B", "deduct", 2)), "insufficient_stock 2024-11-19 1");
        }
        QCOMPARE(verdictOn(spend("11-20", "A", 100)), "posted");
    }

    void aReversalIsHeldToThemToo() {
        for (const json::object& voucher :
             {fund("11-05", "F1", 100), spend("11-15", "S", 80), fund("12-01", "F2", 500)}) {
            shop_->mustPost(voucher);
        }
        QCOMPARE(verdictOn(on("11-05", reversalOf("R", "F1"))), "insufficient_funds 2024-11-15 20");
        QCOMPARE(verdictOn(on("12-01", reversalOf("R", "F1"))), "posted");
    }

    void noCashLeavesBeforeItWasEarned() {
        shop_->mustPost(on("11-01", transferOf("T", "funding", "balance", 5000)));
        earn("11-10", "O1", 300);
        earn("12-10", "O2", 5000);
        for (const bool summarised : {false, true}) {
            if (summarised) {
                book_.must({"summarise"});
                setOverdraft("0");
            }
            QCOMPARE(verdictOn(on("11-20", payoutOf("P", 301))), "insufficient_funds 2024-11-20 300");
            QCOMPARE(verdictOn(on("11-09", refundOf("R", "O1", 1))), "insufficient_funds 2024-11-09 0");
        }
        QCOMPARE(verdictOn(on("11-20", payoutOf("P", 300))), "posted");
        QCOMPARE(verdictOn(on("11-15", refundOf("R", "O1", 1))), "insufficient_funds 2024-11-20 0");
    }

    void aProvidersEventIsBookedWhateverTheDayHad() {
        book_.must({"merchant", "set", shop_->merchantCode(), "--fee-bps", "1000"});
        const json::object order = shop_->mustPost(on("11-01", orderOf("O", 1000, {{"account", "wallet"}}))).json();
        shop_->mustPost(on("11-12", transferOf("T", "funding", "balance", 100)));
        checkout_.report("payment.succeeded", order, {{"trade_no", "dated-back"}, {"time", "2024-11-10T12:00:00Z"}});
        QCOMPARE(stateOf(*shop_, "O"), "paid");
        QCOMPARE(daysPastLimit("2024-11"), "balance 2024-11-10 2024-11-11 -100; ");
    }

    void daysPastALimitAreListedAndCanBeRepaired() {
        setOverdraft("6000");
        shop_->mustPost(fund("12-10", "F", 10'000));
        shop_->mustPost(spend("11-20", "S", 6000));
        setOverdraft("0");
        QCOMPARE(daysPastLimit("2024-11"), "wallet 2024-11-20 2024-11-30 -6000; ");
        QCOMPARE(daysPastLimit("2024-12"), "wallet 2024-11-20 2024-12-09 -6000; ");
        QVERIFY(book_.run({"period", "status", "2024-11"})
                    .out.find("2024-11-20 to 2024-11-30: account " + shop_->merchantCode() +
                              "/wallet had -60.00 CNY available") != std::string::npos);

        QCOMPARE(verdictOn(spend("12-10", "A", 1)), "posted");
        QCOMPARE(verdictOn(spend("11-25", "B", 1)), "insufficient_funds 2024-11-25 -6000");
        QCOMPARE(verdictOn(fund("11-25", "C", 1000)), "posted");
        QCOMPARE(daysPastLimit("2024-11"), "wallet 2024-11-20 2024-11-24 -6000; wallet 2024-11-25 2024-11-30 -5000; ");
        QCOMPARE(verdictOn(on("11-20", reversalOf("R", "S"))), "posted");
        QCOMPARE(daysPastLimit("2024-12"), "");
    }

    /// No request can make such a day now, so its summary is dated back behind the product's back.
    void soAreDaysWithLessThanNoStock() {
        shop_->mustPost(tea("12-10", "S", "restock", 10));
        const std::int64_t seq = shop_->mustPost(tea("12-11", "D", "deduct", 8)).number("/seq");
        book_.must({"summarise"});
        const store::Sql itsDay("on_hand < 0 AND item_id IN (SELECT item_id FROM stock_moves WHERE seq = ?)", seq);
        book_.sql().execute(store::Sql("UPDATE day_stock SET day = day - 21 WHERE ?", itsDay));
        const std::string listed = daysPastLimit("2024-11");
        book_.sql().execute(store::Sql("UPDATE day_stock SET day = day + 21 WHERE ?", itsDay));
        QCOMPARE(listed, "tea 2024-11-20 2024-11-30 -8; ");
    }

    void verifyNoticesAnEditedHoldMove() {
        shop_->mustPost(holdOf("H", "funding", "wallet", 5));
        book_.sql().execute(store::Sql("UPDATE hold_moves SET day = day - 1"));
        QVERIFY(book_.run({"verify"}).failedWith("hold_moves"));
        book_.sql().execute(store::Sql("UPDATE hold_moves SET day = day + 1"));
    }

    void cleanupTestCase() { book_.must({"verify"}); }
};

COUNTERFOIL_SUITE(DailyLimitsTest)

} // namespace counterfoil::test

#include "daily_limits_test.moc"
