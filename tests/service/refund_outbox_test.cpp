#include "core/store/payments/outbox.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"

namespace counterfoil::test {

/// Refunds on their way to a provider, through every kind of interruption.
class RefundOutboxTest : public QObject {
    Q_OBJECT

    using Mishap = StandIn::Mishap;

    WechatStandIn wechat_;
    AlipayStandIn alipay_;
    TestBook book_;
    std::optional<TestServer> server_;

    void startServer() { server_.emplace(book_, Arguments{"--first-retry", "20"}); }

    /// Order O, of 1,000, paid at the provider. Returns its out_trade_no.
    static std::string paidOrder(TestMerchant& shop, StandIn& provider) {
        std::string number = openTrade(shop, orderOf("O", 1000), provider.settings().type);
        provider.pay(number);
        shop.post("/v1/orders/O/refresh");
        return number;
    }

    /// Posts a refund of order O, whose calls will meet these mishaps. Returns its out_refund_no.
    std::string refund(TestMerchant& shop, StandIn& provider, const std::string& orderNo,
                       std::initializer_list<Mishap> mishaps = {}) {
        book_.must({"outbox", "pause"});
        std::string number = shop.mustPost(refundOf(orderNo, "O", 300)).text("/out_refund_no");
        provider.befall(number, mishaps);
        book_.must({"outbox", "resume"});
        return number;
    }

    std::string messageState(std::int64_t refund) {
        return book_.sql()
            .value<std::string>(store::Sql("SELECT state FROM outbox WHERE topic = 'refund' AND seq = ?", refund))
            .value();
    }

    /// A try that was counted would make the refund seem to have been sent. It is -1 until the outbox has had a turn.
    int triesOncePutOff(std::int64_t refund) {
        const store::Sql tries("SELECT tries FROM outbox WHERE topic = 'refund' AND seq = ? AND last_note <> ''",
                               refund);
        return book_.sql().value<int>(tries).value_or(-1);
    }

private slots:
    void initTestCase() {
        startServer();
        book_.must(channelCommand(book_, *server_, "wechat", wechat_));
        book_.must(channelCommand(book_, *server_, "alipay", alipay_));
    }

    void cleanup() {
        wechat_.setRefunds(StandIn::Refunds::Succeed);
        QCOMPARE(platformBalance(book_, "refunds_payable"), 0);
    }

    void lostCallsAndAnswersPayOnce() {
        for (StandIn* provider : std::array<StandIn*, 2>{&wechat_, &alipay_}) {
            TestMerchant shop(book_, *server_);
            const std::string number = paidOrder(shop, *provider);
            refund(shop, *provider, "R1", {Mishap::AnswerLost, Mishap::Lost, Mishap::Forged});
            refund(shop, *provider, "R2", {Mishap::Lost});
            EVENTUALLY(stateOf(shop, "R1") + " " + stateOf(shop, "R2"), "succeeded succeeded");
            QCOMPARE(provider->refunded(number), 600);
            QCOMPARE(shop.balanceOf("balance"), 400);
        }
    }

    void leavesThoughTheClockThatQueuedItWasAhead() {
        TestMerchant shop(book_, *server_);
        paidOrder(shop, wechat_);
        book_.must({"outbox", "pause"});
        const std::int64_t seq = shop.mustPost(refundOf("R", "O", 300)).number("/seq");
        const Instant ahead = now() + std::chrono::hours(1);
        const auto setBookTime = [&](Instant time) {
            book_.sql().execute(store::Sql("UPDATE head SET last_time = ?, version = version + 1", time));
        };
        setBookTime(ahead);
        book_.sql().execute(store::Sql("UPDATE outbox SET due_at = ? WHERE seq = ?", ahead, seq));
        QTRY_VERIFY_WITH_TIMEOUT(!store::hasPostdatedMessages(book_.sql()), patienceMs);
        setBookTime(now());
        book_.must({"outbox", "resume"});
        EVENTUALLY(stateOf(shop, "R"), "succeeded");
    }

    void anOpenRefundIsFollowedToItsEnd() {
        TestMerchant shop(book_, *server_);
        const std::string number = paidOrder(shop, wechat_);
        wechat_.setRefunds(StandIn::Refunds::StayOpen);
        const std::string told = refund(shop, wechat_, "told");
        const std::string untold = refund(shop, wechat_, "untold");
        const std::string closed = refund(shop, wechat_, "closed");
        EVENTUALLY(wechat_.refunded(number), 900);
        QVERIFY(book_.run({"refund", "fail", "told", "--merchant", shop.merchantCode()}).failedWith("may still pay"));

        const outbound::Call callback = wechat_.endRefund(told, "SUCCESS");
        QCOMPARE(sendLocally(callback).status, 200);
        QCOMPARE(stateOf(shop, "told"), "succeeded");
        QCOMPARE(sendLocally(callback).status, 200);
        wechat_.endRefund(untold, "SUCCESS");
        EVENTUALLY(stateOf(shop, "untold"), "succeeded");

        const outbound::Call abnormal = wechat_.endRefund(closed, "ABNORMAL");
        EVENTUALLY(exceptionsAbout(book_, closed), "refund_stuck open");
        QCOMPARE(sendLocally(wechat_.endRefund(closed, "CLOSED")).status, 200);
        QCOMPARE(sendLocally(abnormal).status, 200);
        QCOMPARE(exceptionsAbout(book_, closed), "refund_failed open");
        QCOMPARE(figuresOf(shop, "O"), "paid 1000 600");
        QCOMPARE(shop.balanceOf("balance"), 400);
    }

    void aRefundThatNeedsAPersonGoesOnOnceItCan() {
        TestMerchant shop(book_, *server_);
        paidOrder(shop, wechat_);
        wechat_.setRefunds(StandIn::Refunds::LackFunds);
        const std::string waiting = refund(shop, wechat_, "waiting");
        const std::string hopeless = refund(shop, wechat_, "hopeless");
        EVENTUALLY(exceptionsAbout(book_, waiting) + ", " + exceptionsAbout(book_, hopeless),
                   "refund_stuck open, refund_stuck open");
        QVERIFY(shop.get("/v1/vouchers/waiting/status").body.find("NOT_ENOUGH") == std::string::npos);
        book_.must({"refund", "fail", "hopeless", "--merchant", shop.merchantCode(), "--memo", "Paid by hand"});
        book_.must({"refund", "retry", "waiting", "--merchant", shop.merchantCode()});
        QVERIFY(
            book_.run({"refund", "retry", "hopeless", "--merchant", shop.merchantCode()}).failedWith("already failed"));
        // A try that was under way when staff failed the refund must not be the one that finds the funds.
        wechat_.befall(hopeless, {Mishap::Down});
        wechat_.setRefunds(StandIn::Refunds::Succeed);
        EVENTUALLY(exceptionsAbout(book_, waiting), "refund_stuck resolved");
        QCOMPARE(figuresOf(shop, "O"), "paid 1000 300");
    }

    void aRefundThatWentToThePlatformHasNotPaidTheBuyer() {
        TestMerchant shop(book_, *server_);
        const std::string number = paidOrder(shop, wechat_);
        wechat_.setRefunds(StandIn::Refunds::StayOpen);
        const std::string toBank = refund(shop, wechat_, "toBank");
        const std::string kept = refund(shop, wechat_, "kept");
        EVENTUALLY(wechat_.refunded(number), 600);
        QCOMPARE(sendLocally(wechat_.endRefund(toBank, "SUCCESS", "商户结算银行账户")).status, 200);
        QCOMPARE(stateOf(shop, "toBank") + " " + exceptionsAbout(book_, toBank), "pending refund_diverted open");
        wechat_.endRefund(kept, "SUCCESS", "商户基本账户");
        EVENTUALLY(exceptionsAbout(book_, kept), "refund_failed open");
        QCOMPARE(stateOf(shop, "kept"), "failed");
        book_.must({"refund", "confirm", "toBank", "--merchant", shop.merchantCode()});
    }

    void wechatsLimitsRefuseARefundBeforeItIsPosted() {
        const auto longAgo = now() - std::chrono::days(366);
        TestMerchant late(book_, *server_);
        const std::string number = openTrade(late, orderOf("O", 1000), "wechat");
        wechat_.pay(number);
        sendLocally(wechat_.paymentCallback(number, {{"success_time", formatInstant(longAgo)}}));
        QCOMPARE(late.post("/v1/vouchers", refundOf("R", "O", 1)).code(), "provider_refused");
        QCOMPARE(figuresOf(late, "O"), "paid 1000 0");

        for (StandIn* provider : std::array<StandIn*, 2>{&wechat_, &alipay_}) {
            TestMerchant shop(book_, *server_);
            paidOrder(shop, *provider);
            for (int count = 0; count < 50; ++count) {
                shop.mustPost(refundOf("R" + std::to_string(count), "O", 1));
            }
            QCOMPARE(shop.post("/v1/vouchers", refundOf("R50", "O", 1)).code(),
                     provider == &wechat_ ? "provider_refused" : "");
        }
        EVENTUALLY(platformBalance(book_, "refunds_payable"), 0);
    }

    void aRefundThatIsRefusedForGoodWaitsForAPerson() {
        for (StandIn* provider : std::array<StandIn*, 2>{&wechat_, &alipay_}) {
            TestMerchant shop(book_, *server_);
            paidOrder(shop, *provider);
            provider->setRefunds(StandIn::Refunds::TooLate);
            const Answer refund = shop.mustPost(refundOf("R", "O", 300));
            EVENTUALLY(messageState(refund.number("/seq")), "failed");
            QCOMPARE(exceptionsAbout(book_, refund.text("/out_refund_no")), "refund_stuck open");
            provider->setRefunds(StandIn::Refunds::Succeed);
            book_.must({"refund", "retry", "R", "--merchant", shop.merchantCode()});
            EVENTUALLY(stateOf(shop, "R"), "succeeded");
        }
    }

    void noRefundIsTriedForEver() {
        TestMerchant shop(book_, *server_);
        paidOrder(shop, wechat_);
        wechat_.setRefunds(StandIn::Refunds::LackFunds);
        book_.must({"outbox", "pause"});
        const std::int64_t seq = shop.mustPost(refundOf("R", "O", 300)).number("/seq");
        // Stands for the 30 days of earlier tries.
        book_.sql().execute(store::Sql("UPDATE outbox SET tries = 780 WHERE seq = ?", seq));
        book_.must({"outbox", "resume"});
        EVENTUALLY(messageState(seq), "failed");
        const json::object listed = book_.report("refunds", {"--merchant", shop.merchantCode()}).at(0);
        QVERIFY(stringOf(listed.at("detail")).starts_with("It is not sent again unless staff retry it. WeChat Pay"));
        book_.must({"refund", "fail", "R", "--merchant", shop.merchantCode()});
        QCOMPARE(shop.balanceOf("balance"), 1000);
    }

    void aCheckoutCanAskForTimeOrForNoMore() {
        Endpoint endpoint;
        endpoint.answerWith(410);
        const Checkout checkout(book_, *server_, {"--url", endpoint.url()});
        TestMerchant shop(book_, *server_);
        checkout.pay(shop.mustPost(orderOf("O", 1000)), "gone");
        const Answer refund = shop.mustPost(refundOf("R", "O", 300));
        EVENTUALLY(messageState(refund.number("/seq")), "failed");
        QCOMPARE(endpoint.received().size(), 1U);
        QCOMPARE(exceptionsAbout(book_, refund.text("/out_refund_no")), "refund_stuck open");

        endpoint.answerWith(503, "7200");
        book_.must({"refund", "retry", "R", "--merchant", shop.merchantCode()});
        const store::Sql dueAt("SELECT due_at FROM outbox WHERE lane = ?", checkout.name);
        EVENTUALLY(book_.sql().value<Instant>(dueAt) > now() + std::chrono::hours(1), true);
        QCOMPARE(endpoint.received().size(), 2U);
        checkout.report("refund.succeeded", refund.json());
    }

    void anOrderWhoseProviderIsDownExpiresAndItsPaymentIsStillRefunded() {
        TestMerchant shop(book_, *server_);
        // Paused, so that the provider is down and paid before it is asked to close the trade.
        book_.must({"outbox", "pause"});
        const std::string number = shop.mustPost(orderOf("O", 1000, {{"expires_in", 3}})).text("/out_trade_no");
        if (shop.post("/v1/orders/O/pay", R"({"channel":"wechat"})").code() == "order_not_open") {
            book_.must({"outbox", "resume"});
            QSKIP("This machine took three seconds over two requests.");
        }
        wechat_.befall(number, {Mishap::Down});
        wechat_.pay(number);
        book_.must({"outbox", "resume"});
        EVENTUALLY(figuresOf(shop, "O"), "closed 0 0");
        wechat_.befall(number, {});
        shop.post("/v1/orders/O/refresh");
        EVENTUALLY(exceptionsAbout(book_, wechat_.trade(number).tradeNo), "late_payment resolved");
        QCOMPARE(wechat_.refunded(number), 1000);
    }

    void aCheckoutIsAskedForItsRefunds() {
        Endpoint endpoint;
        endpoint.answerWith(500);
        const Checkout checkout(book_, *server_, {"--url", endpoint.url()});
        TestMerchant shop(book_, *server_);
        checkout.pay(shop.mustPost(orderOf("O", 1000)), "T");
        const std::string number = shop.mustPost(refundOf("R", "O", 300)).text("/out_refund_no");
        EVENTUALLY(endpoint.received().size() >= 2, true);
        endpoint.answerWith(200);
        const auto lastAnswer = [&] {
            return stringOf(book_.report("refunds", {"--search", number}).at(0).at("detail"));
        };
        EVENTUALLY(lastAnswer(), "The checkout has to report its end.");
        // When its next try comes due, the checkout is not asked again, whatever the note says.
        const std::size_t sent = endpoint.received().size();
        book_.sql().execute(store::Sql("UPDATE outbox SET due_at = 1, last_note = '' WHERE lane = ?", checkout.name));
        EVENTUALLY(book_.sql().value<bool>(store::Sql("SELECT due_at > 1 FROM outbox WHERE lane = ?", checkout.name)),
                   true);
        QCOMPARE(endpoint.received().size(), sent);

        const http::Request asked = endpoint.received().back();
        QCOMPARE(asked.header("webhook-id"), number);
        QCOMPARE(checkout.report("refund.succeeded", json::parse(asked.body)).status, 200);
        QCOMPARE(stateOf(shop, "R"), "succeeded");
    }

    void aRefundThatAChargebackHasOvertakenWaitsForAPerson() {
        const Endpoint endpoint;
        const Checkout checkout(book_, *server_, {"--url", endpoint.url()});
        TestMerchant shop(book_, *server_);
        book_.must({"outbox", "pause"});
        const auto refundThenChargeBack = [&](const std::string& orderNo, std::int64_t taken) {
            const Answer order = shop.mustPost(orderOf(orderNo, 1000));
            checkout.pay(order, orderNo);
            Answer refund = shop.mustPost(refundOf("R" + orderNo, orderNo, 300));
            checkout.report("chargeback.opened", order.json(),
                            {{"trade_no", orderNo}, {"chargeback_no", "C" + orderNo}, {"amount", taken}});
            return refund;
        };
        const Answer fitting = refundThenChargeBack("fits", 700);
        const Answer failed = refundThenChargeBack("fail", 701);
        const Answer retried = refundThenChargeBack("retry", 1000);
        book_.must({"outbox", "resume"});
        EVENTUALLY(messageState(fitting.number("/seq")), "watched");
        for (const Answer* held : {&failed, &retried}) {
            EVENTUALLY(messageState(held->number("/seq")), "failed");
            QCOMPARE(exceptionsAbout(book_, held->text("/out_refund_no")), "refund_stuck open");
        }
        QCOMPARE(endpoint.received().size(), 1U);

        book_.must({"refund", "fail", "Rfail", "--merchant", shop.merchantCode(), "--memo", "charged back"});
        book_.must({"refund", "retry", "Rretry", "--merchant", shop.merchantCode()});
        EVENTUALLY(endpoint.received().size(), 2U);
        for (const http::Request& asked : endpoint.received()) {
            checkout.report("refund.succeeded", json::parse(asked.body));
        }
        QCOMPARE(stateOf(shop, "Rretry"), "succeeded");
        QCOMPARE(shop.balanceOf("balance"), 299 - 300);
    }

    void oneMerchantsFloodOfRefundsHoldsUpNoOthers() {
        const TestBook book;
        const TestServer server(book);
        const Endpoint endpoint;
        const Checkout checkout(book, server, {"--url", endpoint.url()});
        TestMerchant flooding(book, server);
        TestMerchant shop(book, server);
        checkout.pay(flooding.mustPost(orderOf("O", 2000)), "T1");
        checkout.pay(shop.mustPost(orderOf("O", 2000)), "T2");
        book.must({"outbox", "pause"});
        for (const char* batch : {"A", "B"}) {
            std::vector<json::object> refunds(600);
            std::ranges::generate(
                refunds, [&, count = 0]() mutable { return refundOf(batch + std::to_string(++count), "O", 1); });
            QCOMPARE(flooding.post("/v1/batches", batchOf(refunds, true)).status, 200);
        }
        QCOMPARE(figuresOf(flooding, "O"), "paid 2000 1200");
        const std::string number = shop.mustPost(refundOf("R", "O", 1)).text("/out_refund_no");
        book.must({"outbox", "resume"});
        const auto isOurs = [&](const http::Request& request) { return request.header("webhook-id") == number; };
        EVENTUALLY(std::ranges::any_of(endpoint.received(), isOurs), true);
        const auto received = endpoint.received();
        QVERIFY(std::ranges::find_if(received, isOurs) - received.begin() < 600);
    }

    void aDamagedVoucherHoldsUpOnlyItsOwnRefund() {
        TestMerchant shop(book_, *server_);
        paidOrder(shop, wechat_);
        book_.must({"outbox", "pause"});
        std::vector<std::int64_t> refunds;
        for (const char* orderNo : {"R1", "R2", "R3"}) {
            refunds.push_back(shop.mustPost(refundOf(orderNo, "O", 300)).number("/seq"));
        }
        reversePosting(book_, refunds[1]);
        book_.must({"outbox", "resume"});
        EVENTUALLY(messageState(refunds[0]) + messageState(refunds[2]), "donedone");
        EVENTUALLY(triesOncePutOff(refunds[1]), 0);
        QCOMPARE(messageState(refunds[1]), "pending");
        reversePosting(book_, refunds[1]);
        EVENTUALLY(messageState(refunds[1]), "done");
    }

    void secretsThatCannotBeOpenedUseUpNoTry() {
        TestMerchant shop(book_, *server_);
        paidOrder(shop, wechat_);
        const store::Sql turnRound("UPDATE channels SET secrets = REVERSE(secrets)");
        book_.must({"outbox", "pause"});
        const std::int64_t seq = shop.mustPost(refundOf("R", "O", 300)).number("/seq");
        book_.sql().execute(turnRound);
        book_.must({"outbox", "resume"});
        EVENTUALLY(triesOncePutOff(seq), 0);
        book_.sql().execute(turnRound);
        EVENTUALLY(messageState(seq), "done");
    }

    // The server dies with refunds at each stage: paid and not yet heard of, and not yet sent.
    void aKilledServerPaysNoRefundTwice() {
        TestMerchant wechatShop(book_, *server_);
        TestMerchant alipayShop(book_, *server_);
        const std::string atWechat = paidOrder(wechatShop, wechat_);
        const std::string atAlipay = paidOrder(alipayShop, alipay_);
        refund(wechatShop, wechat_, "R1", {Mishap::AnswerHeld});
        refund(alipayShop, alipay_, "R1", {Mishap::AnswerHeld});
        EVENTUALLY(wechat_.heldAnswers() + alipay_.heldAnswers(), 2U);
        wechatShop.mustPost(refundOf("R2", "O", 300));
        alipayShop.mustPost(refundOf("R2", "O", 300));
        server_->kill();
        wechat_.releaseAnswers();
        alipay_.releaseAnswers();

        startServer();
        const TestServer second(book_, {"--first-retry", "20"});
        for (const TestMerchant* shop : {&wechatShop, &alipayShop}) {
            Client client = second.client(shop->apiKey());
            QVERIFY(client.post("/v1/vouchers", refundOf("R2", "O", 300)).replayed());
            EVENTUALLY(stateOf(client, "R1") + " " + stateOf(client, "R2"), "succeeded succeeded");
            QCOMPARE(moneyIn(client, "balance"), "400 0");
        }
        QCOMPARE(wechat_.refunded(atWechat), 600);
        QCOMPARE(alipay_.refunded(atAlipay), 600);
    }

    void cleanupTestCase() { book_.must({"verify"}); }
};

COUNTERFOIL_SUITE(RefundOutboxTest)

} // namespace counterfoil::test

#include "refund_outbox_test.moc"
