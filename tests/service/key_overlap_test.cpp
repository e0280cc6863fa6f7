#include "core/crypto/cipher.h"
#include "core/crypto/digest.h"
#include "core/crypto/webhook_signature.h"
#include "core/office/engine/secrets.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"

namespace counterfoil::test {

/// A key or secret that is replaced goes on counting beside its successor, unless it is revoked.
class KeyOverlapTest : public QObject {
    Q_OBJECT

    TestBook book_;
    TestServer server_{book_, {"--first-retry", "20"}};

    void giveKey(const std::string& channel, const std::string& text, const Arguments& more = {}) {
        writeFile(book_.scratch("key.pem"), text);
        Arguments command{"channel", "set", channel, "--provider-key", book_.scratch("key.pem").string()};
        command.insert(command.end(), more.begin(), more.end());
        book_.must(command);
    }

    static std::string secretOf(const Ran& ran) { return stringOf(ran.json().at("secret")); }

    static bool isSignedWith(const http::Request& request, const std::string& secret) {
        return crypto::verifyWebhook(secret,
                                     {request.header("webhook-id"), request.header("webhook-timestamp"), request.body},
                                     request.header("webhook-signature"));
    }

private slots:
    void oldAndNewCertificatesBothSignAndCallsNameTheNewest() {
        using std::chrono::days;
        WechatStandIn wechat;
        book_.must(channelCommand(book_, server_, "wechat", wechat));
        const std::string expired = wechat.issueCertificate(0x55, now() - days(40), days(30));
        const std::string old = wechat.issueCertificate(0x7F, now() - days(1820));
        const std::string renewed = wechat.issueCertificate(0x11, now() - days(5));
        TestMerchant shop(book_, server_);
        int orders = 0;
        const auto callbackSignedWith = [&](const std::string& keyId) {
            wechat.signCallbacksWith(keyId);
            return sendLocally(wechat.pay(openTrade(shop, orderOf("O" + std::to_string(++orders), 100), "wechat")))
                .status;
        };

        for (const std::string& certificate : {expired, old, renewed}) {
            giveKey("wechat", certificate);
        }
        for (const char* keyId : {"PUB_KEY_ID_0001", "7F", "11"}) {
            QCOMPARE(callbackSignedWith(keyId), 200);
        }
        QCOMPARE(callbackSignedWith("55"), 401);
        QCOMPARE(wechat.lastNamedKey(), "11");

        giveKey("wechat", old);
        QCOMPARE(callbackSignedWith("11"), 200);
        QCOMPARE(wechat.lastNamedKey(), "11");

        giveKey("wechat", renewed, {"--revoke-old"});
        QCOMPARE(callbackSignedWith("7F"), 401);
        QCOMPARE(callbackSignedWith("PUB_KEY_ID_0001"), 401);
        QCOMPARE(callbackSignedWith("11"), 200);
    }

    void alipaysReplacedKeyCountsUnlessNoSealVouchesForIt() {
        AlipayStandIn alipay;
        book_.must(channelCommand(book_, server_, "alipay", alipay));
        TestMerchant shop(book_, server_);
        const outbound::Call callback = alipay.pay(openTrade(shop, orderOf("O", 100), "alipay"));
        const std::string successor = crypto::RsaPrivateKey::generate().publicPem();
        giveKey("alipay", successor);
        QCOMPARE(sendLocally(callback).status, 200);

        book_.sql().execute(store::Sql("UPDATE channels SET secrets = REVERSE(secrets) WHERE name = 'alipay'"));
        giveKey("alipay", successor, {"--private-key", book_.scratch("alipay-private.pem").string()});
        QCOMPARE(sendLocally(callback).status, 401);
    }

    void aCheckoutHasBothSecretsForATime() {
        const Endpoint endpoint;
        Checkout checkout(book_, server_, {"--url", endpoint.url()});
        TestMerchant shop(book_, server_);
        const Answer order = shop.mustPost(orderOf("O", 100));
        const std::string renewed = secretOf(book_.must({"channel", "set", checkout.name, "--new-secret"}));
        QCOMPARE(checkout.pay(order, "T").status, 200);
        shop.mustPost(refundOf("R", "O", 100));
        EVENTUALLY(endpoint.received().size(), 1U);
        QVERIFY(isSignedWith(endpoint.received().back(), checkout.secret));
        QVERIFY(isSignedWith(endpoint.received().back(), renewed));

        book_.must({"channel", "set", checkout.name, "--revoke-old"});
        QCOMPARE(checkout.pay(order, "T").status, 401);
        checkout.secret = renewed;
        QCOMPARE(checkout.pay(order, "T").status, 200);
    }

    void aWebhookIsSignedWithBothSecretsForATime() {
        const Endpoint endpoint;
        const Checkout checkout(book_, server_);
        TestMerchant shop(book_, server_);
        const std::string old =
            secretOf(book_.must({"webhook", "set", shop.merchantCode(), endpoint.url(), "--allow-private"}));
        const std::string renewed = secretOf(book_.must({"webhook", "set", shop.merchantCode(), "--new-secret"}));
        checkout.pay(shop.mustPost(orderOf("O", 100)), "W1");
        EVENTUALLY(endpoint.received().size(), 1U);
        QVERIFY(isSignedWith(endpoint.received().back(), old));
        QVERIFY(isSignedWith(endpoint.received().back(), renewed));

        book_.must({"webhook", "set", shop.merchantCode(), "--revoke-old"});
        checkout.pay(shop.mustPost(orderOf("P", 100)), "W2");
        EVENTUALLY(endpoint.received().size(), 2U);
        QVERIFY(!isSignedWith(endpoint.received().back(), old));
        QVERIFY(isSignedWith(endpoint.received().back(), renewed));
    }

    void aChannelThatWasSealedWithFewerSettingsStillOpens() {
        Checkout checkout(book_, server_);
        const std::string settings =
            R"({"provider_keys":{},"type":"generic","url":"","notify_url":"","app_id":"","seller_id":"","serial":""})";
        checkout.secret = crypto::newWebhookSecret();
        const std::string sealed =
            crypto::seal(book_.home().secret(office::sealingKeyName),
                         "channel \"" + checkout.name + "\" with settings " + toHex(crypto::sha256(settings)),
                         json::serialize(json::array{"", checkout.secret}));
        book_.sql().execute(store::Sql("UPDATE channels SET settings = ?, secrets = ? WHERE name = ?", settings, sealed,
                                       checkout.name));
        TestMerchant shop(book_, server_);
        QCOMPARE(checkout.pay(shop.mustPost(orderOf("O", 100)), "S").status, 200);
    }
};

COUNTERFOIL_SUITE(KeyOverlapTest)

} // namespace counterfoil::test

#include "key_overlap_test.moc"
