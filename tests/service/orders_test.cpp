#include "tests/providers/payments.h"
#include "tests/runner/suite.h"

namespace counterfoil::test {

/// Orders and their refunds, paid through a generic channel.
class OrdersTest : public QObject {
    Q_OBJECT

    TestBook book_{{"--start", "2024-01-01"}};
    TestServer server_{book_};
    TestServer other_{book_};
    Checkout checkout_{book_, server_};
    int trades_ = 0;

    std::string newTradeNo() { return "T" + std::to_string(++trades_); }

    /// A merchant whose order O, of 100, has been paid.
    TestMerchant paidShop(const Arguments& arguments = {}) {
        TestMerchant shop(book_, server_, arguments);
        checkout_.pay(shop.mustPost(orderOf("O", 100)), newTradeNo());
        return shop;
    }

private slots:
    void aPaymentCreditsTheOrderChargesTheFeeAndTakesTheStock() {
        TestMerchant shop(book_, server_, {"--fee-bps", "60"});
        shop.openAccount("wallet");
        shop.addItem("tea", 5);
        const Answer order =
            shop.mustPost(orderOf("O", 1250, {{"account", "wallet"}, {"items", itemsOf({{"tea", 2}})}}));
        QCOMPARE(figuresOf(shop, "O"), "created 0 0");
        QCOMPARE(stockOf(shop, "tea"), "5 2");
        QVERIFY(!shop.post("/v1/orders/O/pay", json::object{{"channel", checkout_.name}}).json().contains("qr_url"));
        QCOMPARE(shop.postVoucher(refundOf("R", "O", 1)).code(), "exceeds_original");

        QCOMPARE(checkout_.pay(order, "first").status, 200);
        QCOMPARE(figuresOf(shop, "O"), "paid 1250 0");
        QCOMPARE(shop.balanceOf("wallet"), 1250);
        // 7.5 rounds up, and only a fee may take `balance` below zero.
        QCOMPARE(shop.balanceOf("balance"), -8);
        QCOMPARE(stockOf(shop, "tea"), "3 0");
        QCOMPARE(shop.postVoucher(endingOf("C", "close", "O")).code(), "order_not_open");
        QCOMPARE(shop.post("/v1/orders/O/pay", json::object{{"channel", checkout_.name}}).code(), "order_not_open");
        shop.mustPost(with(stockVoucher("S", "restock", {{"tea", 2}}), {{"ref", "O"}}));
        QCOMPARE(shop.postVoucher(with(refundOf("R", "O", 1), {{"items", itemsOf({{"tea", 1}})}})).code(),
                 "exceeds_original");

        const json::value payment = vouchersOf(shop, "payment").at(0);
        QCOMPARE(payment.at("lines").as_array().size(), 2);
        const auto evidence = book_.sql().value<std::string>(
            store::Sql("SELECT evidence FROM vouchers WHERE seq = ?", payment.at("seq").as_int64()));
        QVERIFY(evidence->find("webhook-signature: v1,") != std::string::npos &&
                evidence->ends_with(R"("trade_no":"first"})"));
    }

    void anOrderIsCheckedForAllThatItsPaymentWillNeed() {
        TestMerchant shop(book_, server_);
        shop.put("/v1/accounts/dollars", R"({"currency":"USD"})");
        QCOMPARE(shop.postVoucher(orderOf("O", 1, {{"account", "nothing"}})).code(), "unknown_account");
        QCOMPARE(shop.postVoucher(orderOf("O", 1, {{"account", "dollars"}})).code(), "currency_mismatch");
        QCOMPARE(shop.postVoucher(orderOf("O", 1, {{"account", "dollars"}, {"currency", "USD"}})).code(),
                 "currency_mismatch");
        QCOMPARE(shop.get("/v1/orders/O").status, 404);
        const Answer order = shop.mustPost(orderOf("O", 1));
        QCOMPARE(shop.post("/v1/orders/O/pay", R"({"channel":"nothing"})").code(), "unknown_channel");
        QCOMPARE(shop.postVoucher(endingOf("E", "expiry", "O")).text("/member"), "/kind");

        TestMerchant stranger(book_, server_);
        QCOMPARE(stranger.post("/v1/orders/O/refresh").status, 404);
        QVERIFY(stranger.mustPost(orderOf("O", 1)).text("/out_trade_no") != order.text("/out_trade_no"));
    }

    void oneRefundSentThreeTimesMovesBalancesOnce() {
        TestMerchant shop = paidShop();
        const Answer refund = shop.mustPost(refundOf("R", "O", 100));
        for (int again = 0; again < 2; ++again) {
            QCOMPARE(shop.mustPost(refundOf("R", "O", 100)).body, refund.body);
        }
        QCOMPARE(shop.balanceOf("balance"), 0);
        QCOMPARE(figuresOf(shop, "O"), "paid 100 100");
        QCOMPARE(stateOf(shop, "R"), "pending");
        QCOMPARE(checkout_.report("refund.succeeded", refund.json()).status, 200);
        QCOMPARE(figuresOf(shop, "O"), "refunded 100 100");
        QCOMPARE(stateOf(shop, "R"), "succeeded");
    }

    void ofTwoRefundsOfSixtyAtOnceOneSucceeds() {
        TestMerchant shop = paidShop();
        shop.mustPost(transferOf("T", "funding", "balance", 1000));
        const auto answers = atOnce(2, [&](int at) {
            return (at == 0 ? server_ : other_)
                .client(shop.apiKey())
                .post("/v1/vouchers", refundOf("R" + std::to_string(at), "O", 60));
        });
        QCOMPARE(countStatus(answers, 201), 1);
        QCOMPARE(std::ranges::count(answers, "exceeds_original", &Answer::code), 1);
        QCOMPARE(figuresOf(shop, "O"), "paid 100 60");
    }

    void anEarlierRefundAgainIsAReplay() {
        TestMerchant shop = paidShop();
        const Answer first = shop.mustPost(refundOf("R1", "O", 20));
        QVERIFY(shop.mustPost(refundOf("R2", "O", 20)).text("/out_refund_no") != first.text("/out_refund_no"));
        QVERIFY(shop.mustPost(refundOf("R1", "O", 20)).replayed());
        QCOMPARE(figuresOf(shop, "O"), "paid 100 40");
    }

    void refundsReturnTheWholeFeeAndNoMoreEvenWhenOneFails() {
        TestMerchant shop = paidShop({"--fee-bps", "100"});
        book_.must({"merchant", "set", shop.merchantCode(), "--fee-bps", "5000"});
        const Answer first = shop.mustPost(refundOf("R1", "O", 40));
        QCOMPARE(first.number("/fee_returned"), 0);
        QCOMPARE(shop.mustPost(refundOf("R2", "O", 10)).number("/fee_returned"), 1);
        checkout_.report("refund.failed", first.json(), {{"reason", "Card closed"}});
        QCOMPARE(shop.get("/v1/vouchers/R1/status").text("/reason"), "Card closed");
        QCOMPARE(figuresOf(shop, "O"), "paid 100 10");
        QCOMPARE(shop.balanceOf("balance"), 90);
        QCOMPARE(shop.mustPost(refundOf("R3", "O", 10)).number("/fee_returned"), 0);
        shop.mustPost(refundOf("R4", "O", 80));
        QCOMPARE(shop.balanceOf("balance"), 0);
    }

    void thePaymentCallbackAfterARefundChangesNothing() {
        TestMerchant shop(book_, server_);
        const Answer order = shop.mustPost(orderOf("O", 100));
        checkout_.pay(order, "again");
        checkout_.report("refund.succeeded", shop.mustPost(refundOf("R", "O", 100)).json());
        QCOMPARE(countStatus(atOnce(8, [&](int) { return checkout_.pay(order, "again"); }), 200), 8);
        QCOMPARE(figuresOf(shop, "O"), "refunded 100 100");
        QCOMPARE(shop.balanceOf("balance"), 0);
        const Answer attempts = shop.get("/v1/vouchers/payment%2F" + checkout_.name + "%2Fagain/attempts");
        QCOMPARE(attempts.text("/data/0/outcome"), "replayed");
        QCOMPARE(attempts.number("/data/0/count"), 8);
    }

    void anOrderOnlyMovesForward() {
        TestMerchant shop(book_, server_);
        const Answer order = shop.mustPost(orderOf("O", 100));
        QCOMPARE(checkout_.report("payment.failed", order.json(), {{"trade_no", "forward"}}).status, 200);
        QCOMPARE(figuresOf(shop, "O"), "failed 0 0");
        checkout_.pay(order, "forward");
        QCOMPARE(checkout_.report("payment.failed", order.json(), {{"trade_no", "late"}}).status, 200);
        QCOMPARE(figuresOf(shop, "O"), "paid 100 0");
    }

    void anOrderExpiresByAVoucherOfItsOwn() {
        TestMerchant shop(book_, server_);
        shop.addItem("tea", 5);
        shop.mustPost(orderOf("O", 100, {{"items", itemsOf({{"tea", 5}})}, {"expires_in", 1}}));
        EVENTUALLY(figuresOf(shop, "O"), "closed 0 0");
        QCOMPARE(shop.get("/v1/vouchers/O/status").text("/reason"), "expired");
        QCOMPARE(stockOf(shop, "tea"), "5 0");
        QCOMPARE(vouchersOf(shop, "expiry").size(), 1);
    }

    void aPaymentIsDatedByTheProviderWithinWhatTheBookAllows() {
        TestMerchant shop(book_, server_);
        const auto dateOf = [&](const std::string& number, const char* time) {
            const Answer order = shop.mustPost(orderOf(number, 100, {{"date", "2024-03-10"}}));
            checkout_.report("payment.succeeded", order.json(), {{"trade_no", number}, {"time", time}});
            return vouchersOf(shop, "payment").back();
        };
        QCOMPARE(stringOf(dateOf("midnight", "2024-03-11T16:00:04Z").at("date")), "2024-03-12");
        QCOMPARE(stringOf(dateOf("early", "2020-01-01T00:00:00Z").at("date")), "2024-03-10");
        const json::value future = dateOf("future", "2999-01-01T00:00:00Z");
        QCOMPARE(stringOf(future.at("date")),
                 formatDate(Zone::parse("Asia/Shanghai")->dateOf(*parseInstant(stringOf(future.at("posted_at"))))));
    }

    void onlyASignedAndWellFormedCallbackIsBooked() {
        TestMerchant shop(book_, server_);
        const Answer order = shop.mustPost(orderOf("O", 100));
        Checkout checkout(book_, server_);
        QCOMPARE(server_.client().post("/v1/callbacks/" + checkout.name, "{}").status, 401);
        QCOMPARE(server_.client().post("/v1/callbacks/nothing", "{}").status, 404);
        QCOMPARE(checkout.report("payment.succeeded", order.json()).text("/member"), "/trade_no");
        QCOMPARE(checkout.report("payment.done", order.json()).text("/member"), "/type");
        QCOMPARE(checkout.report("payment.succeeded", order.json(), {{"trade_no", "T"}, {"currency", "USD"}}).code(),
                 "currency_mismatch");

        const std::string secret =
            stringOf(book_.must({"channel", "set", checkout.name, "--new-secret", "--revoke-old"}).json().at("secret"));
        QCOMPARE(checkout.pay(order, "T").status, 401);
        QCOMPARE(figuresOf(shop, "O"), "created 0 0");
        checkout.secret = secret;
        QCOMPARE(checkout.pay(order, "T").status, 200);
    }

    void aChannelWhoseSettingsWereEditedInTheDatabaseStopsUntilItIsKeyedAnew() {
        TestMerchant shop(book_, server_);
        Checkout checkout(book_, server_);
        book_.sql().execute(store::Sql(
            R"(UPDATE channels SET settings = REPLACE(settings, '"url":""', '"url":"","app_id":"x"') WHERE name = ?)",
            checkout.name));
        const Answer order = shop.mustPost(orderOf("O", 100));
        QCOMPARE(checkout.pay(order, "T").status, 500);
        QVERIFY(book_.run({"channel", "set", checkout.name}).failedWith("does not open with this data folder's key"));
        checkout.secret = stringOf(book_.must({"channel", "set", checkout.name, "--new-secret"}).json().at("secret"));
        QCOMPARE(checkout.pay(order, "T").status, 200);
    }

    void aTradeNumberCountsOnceInTheWholeBook() {
        TestMerchant shop(book_, server_);
        TestMerchant stranger(book_, server_);
        checkout_.pay(shop.mustPost(orderOf("O", 100)), "shared");
        QCOMPARE(checkout_.pay(stranger.mustPost(orderOf("O", 100)), "shared").code(), "order_no_conflict");
        QCOMPARE(stranger.balanceOf("balance"), 0);
    }

    void cleanupTestCase() { book_.must({"verify"}); }
};

COUNTERFOIL_SUITE(OrdersTest)

} // namespace counterfoil::test

#include "orders_test.moc"
