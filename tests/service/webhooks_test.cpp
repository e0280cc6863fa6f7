#include "core/crypto/webhook_signature.h"
#include "core/store/payments/webhooks.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/staff.h"

namespace counterfoil::test {

/// What merchants are told of the vouchers that the platform makes for them.
class WebhooksTest : public QObject {
    Q_OBJECT

    TestBook book_;
    TestServer server_{book_, {"--first-retry", "1"}};
    TestServer other_{book_, {"--first-retry", "1"}};
    Checkout checkout_{book_, server_};

    /// Returns the secret.
    std::string hook(const TestMerchant& shop, const Endpoint& endpoint) {
        return stringOf(
            book_.must({"webhook", "set", shop.merchantCode(), endpoint.url(), "--allow-private"}).json().at("secret"));
    }

    void getPaid(TestMerchant& shop, const std::string& orderNo = "O") {
        checkout_.pay(shop.mustPost(orderOf(orderNo, 100)), shop.merchantCode() + orderNo);
    }

    std::size_t deliveries(const TestMerchant& shop, const std::string& state) {
        return book_.report("deliveries", {"--merchant", shop.merchantCode(), "--state", state}).size();
    }

    std::string lastTry(const TestMerchant& shop) {
        const auto log = book_.report("delivery-log", {"--merchant", shop.merchantCode()});
        return log.empty() ? "" : stringOf(log.back().at("detail"));
    }

private slots:
    void eachOfThePlatformsVouchersIsSentOnceAndSigned() {
        const Endpoint endpoint;
        TestMerchant shop(book_, server_);
        const std::string secret = hook(shop, endpoint);
        const Answer order = shop.mustPost(orderOf("O", 100));
        for (const char* tradeNo : {"first", "first", "second"}) {
            checkout_.pay(order, tradeNo);
        }
        checkout_.report("refund.succeeded", vouchersOf(shop, "refund").at(0));
        shop.mustPost(payoutOf("P", 100));
        book_.must({"payout", "confirm", "P", "--merchant", shop.merchantCode()});
        EVENTUALLY(deliveries(shop, "done"), 5U);

        QStringList types;
        for (const http::Request& request : endpoint.received()) {
            QVERIFY(crypto::verifyWebhook(
                secret, {request.header("webhook-id"), request.header("webhook-timestamp"), request.body},
                request.header("webhook-signature")));
            const json::value body = json::parse(request.body);
            QCOMPARE(request.target, "/hook?token=t");
            QCOMPARE(request.header("webhook-id"), stringOf(body.at("data").at("voucher_no")));
            QCOMPARE(body.at("data"), vouchersOf(shop, stringOf(body.at("data").at("kind")))
                                          .at(body.at("type") == "payment.suspended" ? 1 : 0));
            types << stringOf(body.at("type")).c_str();
        }
        types.sort();
        QCOMPARE(types.join(' '), "payment.succeeded payment.suspended payout.paid refund.posted refund.succeeded");
    }

    void aFailureIsTriedAgainUnderOneIdAndNoRedirectIsFollowed() {
        Endpoint endpoint;
        endpoint.answerWith(307);
        TestMerchant shop(book_, server_);
        hook(shop, endpoint);
        getPaid(shop);
        EVENTUALLY(endpoint.received().size() >= 2, true);
        endpoint.answerWith(204);
        EVENTUALLY(deliveries(shop, "done"), 1U);
        const auto log = book_.report("delivery-log", {"--merchant", shop.merchantCode()});
        const auto received = endpoint.received();
        QCOMPARE(log.size(), received.size());
        QCOMPARE(stringOf(log.front().at("detail")), "It answered 307.");
        for (const http::Request& request : received) {
            QCOMPARE(request.target, "/hook?token=t");
            QCOMPARE(request.header("webhook-id"), received.front().header("webhook-id"));
        }

        book_.must({"webhook", "redeliver", json::serialize(log.front().at("seq"))});
        EVENTUALLY(endpoint.received().size(), received.size() + 1);
    }

    void whatWasGivenUpOnCanBeSentAgain() {
        Endpoint endpoint;
        endpoint.answerWith(500);
        TestMerchant shop(book_, server_);
        hook(shop, endpoint);
        book_.must({"outbox", "pause"});
        getPaid(shop);
        // Stands for the three days of earlier tries.
        book_.sql().execute(store::Sql("UPDATE outbox SET tries = 10 WHERE lane = ?", shop.merchantCode()));
        book_.must({"outbox", "resume"});
        EVENTUALLY(deliveries(shop, "failed"), 1U);
        endpoint.answerWith(200);
        QCOMPARE(book_.must({"webhook", "redeliver", "--merchant", shop.merchantCode()}).json().at("queued"), 1);
        EVENTUALLY(deliveries(shop, "done"), 1U);
        QCOMPARE(endpoint.received().size(), 2U);
    }

    void goneStopsTheWebhookUntilItIsSetAgain() {
        Endpoint endpoint;
        endpoint.answerWith(410);
        TestMerchant shop(book_, server_);
        hook(shop, endpoint);
        getPaid(shop);
        EVENTUALLY(deliveries(shop, "failed"), 1U);
        endpoint.answerWith(200);
        getPaid(shop, "P");
        EVENTUALLY(deliveries(shop, "failed"), 2U);
        QCOMPARE(endpoint.received().size(), 1U);
        QCOMPARE(book_.report("webhooks", {"--merchant", shop.merchantCode()}).at(0).at("state"), "stopped");
        const Arguments redeliver{"webhook", "redeliver", "--merchant", shop.merchantCode()};
        QVERIFY(book_.run(redeliver).failedWith("Set it again first"));

        book_.must({"webhook", "set", shop.merchantCode()});
        book_.must(redeliver);
        EVENTUALLY(deliveries(shop, "done"), 2U);
    }

    void retryAfterRestsAllOfOneMerchantsMessages() {
        Endpoint busy;
        busy.answerWith(429, "7200");
        const Endpoint alive;
        TestMerchant shop(book_, server_);
        TestMerchant other(book_, server_);
        hook(shop, busy);
        hook(other, alive);
        getPaid(shop);
        EVENTUALLY(lastTry(shop), "It answered 429.");
        const json::object waiting = book_.report("deliveries", {"--merchant", shop.merchantCode()}).at(0);
        QVERIFY(parseInstant(stringOf(waiting.at("next_try_at"))) > now() + std::chrono::hours(1));
        busy.answerWith(200);
        getPaid(shop, "P");
        getPaid(other);
        EVENTUALLY(deliveries(other, "done"), 1U);
        QCOMPARE(busy.received().size(), 1U);

        book_.must({"webhook", "redeliver", "--merchant", shop.merchantCode()});
        EVENTUALLY(deliveries(shop, "done"), 2U);
    }

    void noListOrLogShowsATokenInAUrl() {
        Endpoint endpoint;
        endpoint.answerWith(500);
        const std::string origin = endpoint.url().substr(0, endpoint.url().rfind('/'));
        const std::string url = origin + "/hush-path?token=hush-query";
        const Checkout checkout(book_, server_, {"--url", url});
        TestMerchant shop(book_, server_);
        book_.must({"webhook", "set", shop.merchantCode(), url, "--allow-private"});
        checkout.pay(shop.mustPost(orderOf("O", 100)), "T");
        shop.mustPost(refundOf("R", "O", 100));
        EVENTUALLY(lastTry(shop), "It answered 500.");
        EVENTUALLY(book_.report("refunds", {"--merchant", shop.merchantCode()}).at(0).at("detail") != "", true);
        const store::Sql stored("SELECT COUNT(*) FROM staff_log WHERE details LIKE '%hush%'");
        QCOMPARE(book_.sql().value<int>(stored), 0);
        book_.sql().execute(store::Sql(
            "INSERT INTO staff_log (at, actor, action, subject, details) VALUES (?, 'old', 'webhook_set', 'm', ?)",
            now(), json::serialize(json::object{{"url", "https://shop.example/hush-path"}})));

        TestStaff auditor(book_, server_, "auditor");
        std::string seen = server_.log() + other_.log();
        for (const char* report :
             {"webhooks", "channels", "deliveries", "delivery-log", "refunds", "vouchers", "staff-log"}) {
            for (const json::object& row : auditor.rows(report)) {
                seen += json::serialize(row);
            }
        }
        QVERIFY(seen.find(origin + "/…") != std::string::npos);
        QVERIFY(seen.find("hush") == std::string::npos);
        book_.must({"webhook", "remove", shop.merchantCode()});
        checkout.report("refund.succeeded", vouchersOf(shop, "refund").at(0));
    }

    void aDeadEndpointDelaysNoOtherMerchant() {
        Endpoint dead;
        dead.answerWith(0);
        const Endpoint alive;
        TestMerchant unlucky(book_, server_);
        TestMerchant shop(book_, server_);
        hook(unlucky, dead);
        hook(shop, alive);
        for (int order = 0; order < 80; ++order) {
            getPaid(unlucky, "O" + std::to_string(order));
        }
        EVENTUALLY(dead.received().empty(), false);
        getPaid(shop);
        // Behind the 80 it would wait for 20 minutes.
        EVENTUALLY(alive.received().size(), 1U);
        QCOMPARE(deliveries(unlucky, "pending"), 80U);
        book_.must({"webhook", "remove", unlucky.merchantCode()});
    }

    void aDamagedVoucherHoldsUpOnlyItsOwnMessage() {
        const Endpoint endpoint;
        TestMerchant shop(book_, server_);
        hook(shop, endpoint);
        book_.must({"outbox", "pause"});
        for (const char* orderNo : {"A", "B", "C", "D", "E"}) {
            getPaid(shop, orderNo);
        }
        const std::int64_t damaged = vouchersOf(shop, "payment").at(1).at("seq").as_int64();
        reversePosting(book_, damaged);
        book_.must({"outbox", "resume"});
        EVENTUALLY(deliveries(shop, "done"), 4U);
        EVENTUALLY(lastTry(shop), "Its voucher cannot be read. `counterfoil verify` says why.");
        reversePosting(book_, damaged);
        EVENTUALLY(deliveries(shop, "done"), 5U);
        QCOMPARE(endpoint.received().size(), 5U);
    }

    void aPrivateAddressIsNotCalledUnlessTheOperatorAllowsIt() {
        const Endpoint endpoint;
        TestMerchant shop(book_, server_);
        QVERIFY(book_.run({"webhook", "set", shop.merchantCode(), endpoint.url()}).failedWith("https://"));
        QVERIFY(book_.run({"webhook", "set", shop.merchantCode(), "file:///hook", "--allow-private"})
                    .failedWith("must be such as"));
        const QString byName = QString::fromStdString(endpoint.url()).replace("http://127.0.0.1", "https://localhost");
        book_.must({"webhook", "set", shop.merchantCode(), byName.toStdString()});
        getPaid(shop);
        EVENTUALLY(lastTry(shop), "The host localhost is not at a public address, so it was not called.");

        QVERIFY(!book_.must({"webhook", "set", shop.merchantCode(), endpoint.url(), "--allow-private"})
                     .json()
                     .contains("secret"));
        EVENTUALLY(deliveries(shop, "done"), 1U);
    }

    void theLogIsKeptForNinetyDays() {
        const Endpoint endpoint;
        TestMerchant shop(book_, server_);
        hook(shop, endpoint);
        getPaid(shop);
        EVENTUALLY(lastTry(shop), "It answered 200.");
        QCOMPARE(store::pruneDeliveryLog(book_.sql(), now() + std::chrono::days(89)), 0);
        QVERIFY(store::pruneDeliveryLog(book_.sql(), now() + std::chrono::days(91)) > 0);
        QCOMPARE(lastTry(shop), "");
    }

    void cleanupTestCase() { book_.must({"verify"}); }
};

COUNTERFOIL_SUITE(WebhooksTest)

} // namespace counterfoil::test

#include "webhooks_test.moc"
