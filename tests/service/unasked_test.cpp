#include "core/office/payments/provider_events.h"
#include "tests/files/files.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"

#include <algorithm>

namespace counterfoil::test {

/// What a provider does unasked: refunds in its own console, and chargebacks.
class UnaskedTest : public QObject {
    Q_OBJECT

    WechatStandIn wechat_;
    AlipayStandIn alipay_;
    TestBook book_{{"--start", "2024-01-01"}};
    TestServer server_{book_};

    /// A merchant with a fee of 1% and the order "O" for 10,000, on a channel of its own.
    struct Sale {
        explicit Sale(UnaskedTest& test, const json::object& more = {})
            : book(test.book_), shop(test.book_, test.server_, {"--fee-bps", "100"}),
              checkout(test.book_, test.server_), tradeNo("T-" + checkout.name) {
            shop.openAccount("wallet");
            order = shop.mustPost(orderOf("O", 10'000, more)).json();
        }

        Answer report(const std::string& type, const json::object& members) const {
            return checkout.report(type, order, with({{"trade_no", tradeNo}}, members));
        }
        Answer pay() const { return report("payment.succeeded", {}); }
        Answer refund(const std::string& number, std::int64_t amount) const {
            return report("refund.succeeded", {{"out_refund_no", number}, {"amount", amount}});
        }
        Answer chargeback(const std::string& step, const std::string& number, std::int64_t amount,
                          std::int64_t fee = 0) const {
            return report("chargeback." + step, {{"chargeback_no", number}, {"amount", amount}, {"fee", fee}});
        }
        /// As a row of a bill that has no other numbers.
        void bookFromBill(ProviderEvent::Type type, std::int64_t amount, const std::string& refundNo = {}) const {
            posting::Book direct(book.home().address());
            office::bookEvent(direct, ChannelName(checkout.name),
                              {.type = type,
                               .tradeNo = TradeNo(tradeNo),
                               .outRefundNo = OutRefundNo(refundNo),
                               .amount = Money(amount),
                               .source = ProviderEvent::Source::Bill},
                              "bill");
        }

        std::int64_t chargedBack() { return shop.get("/v1/orders/O").number("/charged_back"); }
        std::int64_t atProvider() const { return -platformBalance(book, "clearing:" + checkout.name); }

        TestBook& book;
        TestMerchant shop;
        Checkout checkout;
        std::string tradeNo;
        json::object order;
    };

    static constexpr const char* booked = R"({"booked":true})";

private slots:
    void initTestCase() {
        book_.must(channelCommand(book_, server_, "wechat", wechat_));
        book_.must(channelCommand(book_, server_, "alipay", alipay_));
    }

    void wechatPayReportsARefundInItsConsole() {
        TestMerchant shop(book_, server_);
        const std::string number = openTrade(shop, orderOf("O", 100), "wechat");
        sendLocally(wechat_.pay(number));
        wechat_.refundInConsole(number, "by-wechat", 40);
        for (int again = 0; again < 2; ++again) {
            QCOMPARE(sendLocally(wechat_.endRefund("by-wechat", "SUCCESS")).status, 200);
        }
        QCOMPARE(figuresOf(shop, "O"), "paid 100 40");
    }

    void aQueryThatFindsATradeRefundedTellsStaff() {
        TestMerchant shop(book_, server_);
        const std::string number = openTrade(shop, orderOf("O", 100), "wechat");
        wechat_.pay(number);
        wechat_.refundInConsole(number, "unheard", 40);
        QCOMPARE(shop.post("/v1/orders/O/refresh").text("/state"), "paid");
        QCOMPARE(exceptionsAbout(book_, number), "unknown_refund open");
    }

    void alipayIsAskedHowMuchARefundInItsConsoleWas() {
        TestMerchant shop(book_, server_);
        const auto notice = [&](const std::string& number, const char* refundNo, const char* total) {
            return sendLocally(alipay_.paymentCallback(number, {{"out_biz_no", refundNo}, {"refund_fee", total}})).body;
        };
        // Its refund numbers are unique only within a trade, and its notices may come in any order.
        for (const char* orderNo : {"O", "P"}) {
            const std::string number = openTrade(shop, orderOf(orderNo, 100), "alipay");
            sendLocally(alipay_.pay(number));
            alipay_.refundInConsole(number, "by-alipay-1", 10);
            alipay_.refundInConsole(number, "by-alipay-2", 30);
            alipay_.befall("by-alipay-2", {StandIn::Mishap::Lost});
            QVERIFY(notice(number, "by-alipay-2", "0.40") != "success");
            QCOMPARE(notice(number, "by-alipay-2", "0.40"), "success");
            QCOMPARE(figuresOf(shop, orderNo), "paid 100 30");
            for (int again = 0; again < 2; ++again) {
                QCOMPARE(notice(number, "by-alipay-1", "0.10"), "success");
            }
            QCOMPARE(notice(number, "never-made", "0.90"), "success");
            QCOMPARE(figuresOf(shop, orderNo), "paid 100 40");
        }
        QCOMPARE(exceptionsAbout(book_, "never-made"), "unknown_refund open");
    }

    void aRefundInTheConsoleIsBookedOnceAndCannotLeaveAgain() {
        Sale sale(*this);
        Endpoint endpoint;
        book_.must({"webhook", "set", sale.shop.merchantCode(), endpoint.url(), "--allow-private"});
        sale.pay();
        for (int again = 0; again < 2; ++again) {
            QCOMPARE(sale.refund("console/1", 10'000).body, booked);
        }
        QCOMPARE(figuresOf(sale.shop, "O"), "refunded 10000 10000");
        QCOMPARE(sale.shop.balanceOf("balance"), 0);
        QCOMPARE(sale.atProvider(), 0);
        QCOMPARE(sale.shop.postVoucher(refundOf("R", "O", 1)).code(), "exceeds_original");
        QCOMPARE(sale.shop.postVoucher(payoutOf("P", 1)).code(), "insufficient_funds");
        QCOMPARE(exceptionsAbout(book_, "console/1"), "refund_outside open");

        const auto told = [&] {
            return std::ranges::any_of(endpoint.received(), [](const http::Request& request) {
                const json::value message = json::parse(request.body);
                return message.at("type") == "refund.outside" && message.at_pointer("/data/ref") == "O" &&
                       message.at_pointer("/data/fee_returned") == 100;
            });
        };
        EVENTUALLY(told(), true);
        const auto story = book_.report("order-timeline", {"--merchant", sale.shop.merchantCode(), "--order-no", "O"});
        QCOMPARE(stringOf(story.back().at("kind")), "refund_outside");
    }

    void moneyThatIsGonePassesTheLimitOfAFrozenAccount() {
        Sale sale(*this, {{"account", "wallet"}});
        sale.pay();
        sale.shop.mustPost(transferOf("spent", "wallet", "balance", 10'000));
        sale.shop.mustPost(payoutOf("P", 9'900));
        book_.must({"account", "freeze", "wallet", "--merchant", sale.shop.merchantCode()});
        QCOMPARE(sale.refund("past", 3'000).body, booked);
        QCOMPARE(sale.chargeback("opened", "past", 2'000).body, booked);
        QCOMPARE(sale.shop.balanceOf("wallet"), -5'000);
        QCOMPARE(sale.shop.balanceOf("balance"), 30);
        QCOMPARE(figuresOf(sale.shop, "O"), "paid 10000 3000");
    }

    void aPendingRefundBesideItCostsTheMerchantNothingOnceItFails() {
        Sale sale(*this);
        sale.pay();
        const Answer ours = sale.shop.mustPost(refundOf("R", "O", 10'000));
        sale.refund("beside", 6'000);
        QCOMPARE(sale.shop.balanceOf("balance"), -6'000);
        QVERIFY(stringOf(book_.report("exceptions", {"--search", "beside"}).at(0).at("detail"))
                    .find("60.00 more than was paid") != std::string::npos);
        sale.checkout.report("refund.failed", ours.json());
        QCOMPARE(figuresOf(sale.shop, "O"), "paid 10000 6000");
        QCOMPARE(sale.shop.balanceOf("balance"), 3'960);
    }

    void suspenseBearsRefundsBeyondThePayment() {
        Sale sale(*this);
        const std::int64_t suspense = platformBalance(book_, "suspense");
        sale.pay();
        sale.checkout.report("refund.succeeded", sale.shop.mustPost(refundOf("R", "O", 7'000)).json());
        sale.refund("beyond", 7'000);
        QCOMPARE(figuresOf(sale.shop, "O"), "refunded 10000 10000");
        QCOMPARE(sale.shop.balanceOf("balance"), 0);
        QCOMPARE(platformBalance(book_, "suspense") - suspense, -4'000);
        QCOMPARE(sale.atProvider(), -4'000);
        QCOMPARE(exceptionsAbout(book_, "beyond"), "refund_exceeds_payment open");
    }

    void whatIsTakenFromAPaymentInSuspenseCannotBeRefundedAgain() {
        Sale sale(*this);
        const std::int64_t suspense = platformBalance(book_, "suspense");
        sale.order["out_trade_no"] = "nobodys";
        sale.pay();
        sale.refund("part", 3'000);
        sale.chargeback("opened", "rest", 7'000);
        const std::string seq = exceptionSeq(book_, sale.tradeNo);
        QVERIFY(book_.run({"exception", "refund", seq}).failedWith("no money waiting"));
        QCOMPARE(platformBalance(book_, "suspense"), suspense);

        sale.chargeback("won", "rest", 7'000);
        QCOMPARE(book_.must({"exception", "refund", seq}).json().at("amount").as_int64(), 7'000);
        QCOMPARE(platformBalance(book_, "suspense"), suspense);
    }

    void aChargebackTakesTheAmountUntilItIsWon() {
        Sale sale(*this);
        sale.pay();
        QCOMPARE(sale.chargeback("opened", "dispute", 6'000, 1'500).body, booked);
        QCOMPARE(sale.chargedBack(), 6'000);
        QCOMPARE(sale.shop.get("/v1/vouchers/O/status").number("/charged_back"), 6'000);
        QCOMPARE(book_.report("orders", {"--merchant", sale.shop.merchantCode()}).at(0).at("charged_back").as_int64(),
                 6'000);
        QCOMPARE(sale.shop.balanceOf("balance"), 3'900);
        QCOMPARE(sale.atProvider(), 2'500);
        QCOMPARE(sale.shop.postVoucher(refundOf("R", "O", 4'001)).number("/remaining"), 4'000);
        QCOMPARE(exceptionsAbout(book_, "dispute"), "chargeback open");

        QCOMPARE(sale.chargeback("won", "dispute", 6'000, 1'500).body, booked);
        QCOMPARE(sale.chargedBack(), 0);
        QCOMPARE(sale.atProvider(), 8'500);
        QCOMPARE(exceptionsAbout(book_, "dispute"), "chargeback resolved");
        sale.shop.mustPost(refundOf("R", "O", 10'000));
    }

    void aWinGivesBackNoMoreThanWasTaken() {
        Sale sale(*this);
        sale.pay();
        sale.chargeback("won", "unopened", 5'000);
        QCOMPARE(sale.shop.balanceOf("balance"), 9'900);
        QCOMPARE(exceptionsAbout(book_, "unopened"), "chargeback_not_opened open");
        sale.chargeback("opened", "smaller", 1'000);
        sale.chargeback("won", "smaller", 9'000);
        QCOMPARE(sale.shop.balanceOf("balance"), 9'900);
        QCOMPARE(exceptionsAbout(book_, "smaller"), "chargeback resolved, chargeback_amount_differs open");
    }

    void theOrderOfArrivalAndRepeatsMakeNoDifference() {
        TestMerchant shop(book_, server_, {"--fee-bps", "100"});
        const Checkout checkout(book_, server_);
        std::array steps{0, 1, 2, 3};
        std::int64_t orders = 0;
        do {
            const std::string number = "any" + std::to_string(++orders);
            const json::object order = with(shop.mustPost(orderOf(number, 1'000)).json(), {{"trade_no", number}});
            const std::array<std::pair<std::string, json::object>, 4> events{
                {{"payment.succeeded", {}},
                 {"refund.succeeded", {{"out_refund_no", "r" + number}, {"amount", 300}}},
                 {"chargeback.opened", {{"chargeback_no", "c" + number}, {"amount", 500}, {"fee", 7}}},
                 {"chargeback.won", {{"chargeback_no", "c" + number}, {"amount", 500}}}}};
            for (const int step : steps) {
                for (int again = 0; again < 2; ++again) {
                    QCOMPARE(checkout.report(events.at(step).first, order, events.at(step).second).status, 200);
                }
            }
            QCOMPARE(figuresOf(shop, number), "paid 1000 300");
            QCOMPARE(shop.get("/v1/orders/" + number).number("/charged_back"), 0);
            QCOMPARE(shop.balanceOf("balance"), orders * 693);
        } while (std::ranges::next_permutation(steps).found);
        QCOMPARE(platformBalance(book_, "clearing:" + checkout.name), -orders * 693);
        for (const json::object& exception : book_.report("exceptions", {"--search", "any24", "--state", "open"})) {
            QCOMPARE(stringOf(exception.at("code")), "refund_outside");
        }
    }

    void theAnswerSaysWhenNothingWasBooked() {
        Sale sale(*this);
        for (int again = 0; again < 2; ++again) {
            const Answer early = sale.refund("early", 100);
            QCOMPARE(early.at("/booked"), json::value(false));
            QCOMPARE(early.text("/exception"), "unknown_refund");
        }
        QCOMPARE(sale.chargeback("opened", "early", 100).text("/exception"), "unknown_chargeback");
        // Staff have dealt with it, so it is not booked behind their backs.
        book_.must({"exception", "dismiss", exceptionSeq(book_, "early"), "--memo", "Booked by hand"});
        sale.pay();
        QCOMPARE(figuresOf(sale.shop, "O"), "paid 10000 0");
        QCOMPARE(sale.chargedBack(), 100);
    }

    void bookingARefundResolvesTheExceptionThatItWasUnknown() {
        Sale sale(*this);
        sale.pay();
        sale.report("refund.failed", {{"out_refund_no", "retried"}});
        QCOMPARE(exceptionsAbout(book_, "retried"), "unknown_refund open");
        sale.refund("retried", 10'000);
        QCOMPARE(exceptionsAbout(book_, "retried"), "unknown_refund resolved, refund_outside open");
    }

    void aKnownNumberWithOtherContentMovesNothing() {
        Sale sale(*this);
        sale.pay();
        const Answer ours = sale.shop.mustPost(refundOf("R", "O", 100));
        for (const char* member : {"trade_no", "out_trade_no"}) {
            for (const char* type : {"refund.succeeded", "refund.failed"}) {
                QCOMPARE(sale.checkout.report(type, ours.json(), {{member, "other"}}).text("/exception"),
                         "trade_differs");
            }
        }
        QCOMPARE(stateOf(sale.shop, "R"), "pending");
        QCOMPARE(exceptionsAbout(book_, ours.text("/out_refund_no")), "trade_differs open");

        sale.refund("mixed", 200);
        QCOMPARE(sale.refund("mixed", 201).code(), "order_no_conflict");
        QCOMPARE(sale.report("refund.failed", {{"out_refund_no", "mixed"}, {"amount", 200}}).text("/exception"),
                 "failure_after_refund");
        QCOMPARE(exceptionsAbout(book_, "mixed"), "refund_outside open, event_refused open, failure_after_refund open");

        sale.chargeback("opened", "crossed", 300);
        QCOMPARE(sale.chargeback("opened", "crossed", 301).code(), "order_no_conflict");
        QCOMPARE(
            sale.report("chargeback.won", {{"chargeback_no", "crossed"}, {"trade_no", "other"}}).text("/exception"),
            "trade_differs");
        QCOMPARE(sale.report("chargeback.won", {{"chargeback_no", "crossed"}, {"currency", "USD"}}).text("/exception"),
                 "unknown_chargeback");
        QCOMPARE(figuresOf(sale.shop, "O"), "paid 10000 300");
        QCOMPARE(sale.chargedBack(), 300);
    }

    void aMalformedChargebackIsRefusedByItsMember() {
        Sale sale(*this);
        QCOMPARE(sale.report("chargeback.opened", {}).text("/member"), "/chargeback_no");
        QCOMPARE(sale.chargeback("opened", "bad", 1, -1).text("/member"), "/fee");
        // A payment has no fee, so that is a member that the channel does not know.
        QCOMPARE(sale.report("payment.succeeded", {{"fee", 1}}).body, booked);
        QCOMPARE(sale.atProvider(), 10'000);
    }

    void aBillAndACallbackAreOneEventWhicheverIsFirst() {
        using enum ProviderEvent::Type;
        Sale sale(*this);
        sale.pay();
        sale.bookFromBill(RefundSucceeded, 1'000, "billed");
        sale.bookFromBill(ChargebackOpened, 2'000);
        sale.chargeback("opened", "second", 3'000);
        QCOMPARE(sale.refund("billed", 1'000).body, booked);
        QCOMPARE(sale.chargeback("opened", "first", 2'000).body, booked);
        sale.bookFromBill(ChargebackOpened, 3'000);
        QCOMPARE(figuresOf(sale.shop, "O"), "paid 10000 1000");
        QCOMPARE(sale.chargedBack(), 5'000);
        sale.chargeback("won", "first", 2'000);
        sale.bookFromBill(ChargebackWon, 3'000);
        QCOMPARE(sale.chargedBack(), 0);
        QCOMPARE(sale.atProvider(), 9'000);
    }

    void itIsDatedInAnOpenMonthAndNotBeforeItsPayment() {
        Sale sale(*this, {{"date", "2024-01-10"}});
        sale.report("payment.succeeded", {{"time", "2024-01-15T12:00:00Z"}});
        sale.report("refund.succeeded", {{"out_refund_no", "old"}, {"amount", 1}, {"time", "2020-01-01T00:00:00Z"}});
        book_.must({"period", "close", "2024-01"});
        sale.report("refund.succeeded", {{"out_refund_no", "late"}, {"amount", 1}, {"time", "2024-01-20T12:00:00Z"}});
        const json::array refunds = vouchersOf(sale.shop, "refund_outside");
        QCOMPARE(stringOf(refunds.at(0).at("date")), "2024-01-15");
        QCOMPARE(stringOf(refunds.at(1).at("date")), "2024-02-01");
    }

    void cleanupTestCase() {
        book_.must({"verify"});
        const std::string pack = book_.scratch("pack.zip");
        book_.must({"pack", "--out", pack});
        QVERIFY(book_.run({"verify", pack}).ok());
        const std::string verifier = saved(book_.scratch("verify.py"), unzipped(pack).at("verify.py"));
        const Ran checked = runProgram("python3", {verifier, pack});
        QVERIFY2(checked.ok(), checked.describe());
    }
};

COUNTERFOIL_SUITE(UnaskedTest)

} // namespace counterfoil::test

#include "unasked_test.moc"
