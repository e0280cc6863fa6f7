#include "core/channels/common.h"
#include "core/channels/provider_keys.h"
#include "core/crypto/base64.h"
#include "core/crypto/cipher.h"
#include "core/crypto/digest.h"
#include "core/crypto/rsa.h"
#include "core/model/retired_keys.h"
#include "core/values/message.h"

namespace counterfoil::channels {
namespace {

constexpr std::string_view wechatTrades = "/v3/pay/transactions/out-trade-no/";
constexpr std::string_view wechatRefunds = "/v3/refund/domestic/refunds";

Message notOfWechat(const Word& type) {
    return Message::of("A channel of type %1 has no API key or certificate.", type);
}

/// Only its serial number is kept, which may be given in its place.
Setting wechatCertificate() {
    const auto serialOf = [](const std::string& given) {
        const auto refusal = [](const Message& why) { return Message::of("The certificate: %1", why); };
        return isName(given) ? given : parsedKey<crypto::RsaPublicKey>(given, refusal).serial();
    };
    return {.name = "certificate",
            .label = Message::of("Merchant certificate"),
            .help = "apiclient_cert.pem",
            .placeholder = "FILE",
            .needed = Message::of("its certificate, or that one's serial number"),
            .subject = Message::of("The certificate's serial number"),
            .tidy = serialOf,
            .misplaced = notOfWechat,
            .keptAs = "serial",
            .file = true};
}

Setting wechatSerial() {
    return {.name = "serial",
            .label = Message::of("The certificate's serial number"),
            .help = "that certificate's serial number, in place of the file",
            .placeholder = "HEX",
            .misplaced = notOfWechat,
            .commandLineOnly = true};
}

Setting wechatApiV3Key() {
    return {.name = "api_key",
            .label = Message::of("APIv3 key"),
            .help = "a file that holds the APIv3 key",
            .placeholder = "FILE",
            .needed = Message::of("its APIv3 key of 32 characters"),
            .format = Setting::Format::Text,
            .tidy = trimmedKey,
            .misplaced = notOfWechat,
            .place = Setting::Place::Secret,
            .file = true,
            .typedInDesk = true};
}

void checkWechat(const ChannelSettings& settings, Currency currency) {
    need(settings.secret.size() == crypto::aesKeyBytes, settings, wechatApiV3Key().needed);
    checkRsaInYuan(settings, currency);
}

Message wechatRefundObstacle(const RefundHistory& history) {
    constexpr std::chrono::days term(365);
    constexpr std::int64_t mostRefunds = 50;
    if (history.age > term) {
        return Message::of("WeChat Pay refunds a payment for %1 days, and this one is from %2.", term.count(),
                           history.paidOn);
    }
    return history.refunds < mostRefunds
               ? Message()
               : Message::of("WeChat Pay makes at most %1 refunds of one order.", mostRefunds);
}

std::string wechatEvidence(const auto& message) {
    return evidenceOf(message, {"Wechatpay-Serial", "Wechatpay-Timestamp", "Wechatpay-Nonce", "Wechatpay-Signature"});
}

/// What payments and refunds have in common.
ProviderEvent wechatEvent(ProviderEvent::Type type, const json::value& resource, std::string_view amountMember) {
    input::Members members(resource);
    input::Members amount = members.required("amount").object();
    const auto currency = amount.optional("currency");
    return {.type = type,
            .outTradeNo = numberIn<OutTradeNo>(members.required("out_trade_no")),
            .tradeNo = numberIn<TradeNo>(members.required("transaction_id")),
            .amount = amount.required(amountMember).amount(),
            .currency = currency ? currency->currency() : Currency(),
            .at = parseInstant(textAt(resource, "success_time")),
            .decoded = resource.as_object()};
}

std::optional<ProviderEvent> wechatRefund(const json::value& refund, std::string_view status) {
    using enum ProviderEvent::Type;
    if (status != "SUCCESS" && status != "CLOSED" && status != "ABNORMAL") {
        return std::nullopt;
    }
    const auto unpaid = status == "CLOSED" ? RefundFailed : RefundStuck;
    ProviderEvent event = wechatEvent(status == "SUCCESS" ? RefundSucceeded : unpaid, refund, "refund");
    event.outRefundNo = numberIn<OutRefundNo>(input::Members(refund).required("out_refund_no"));
    event.reason = status == "SUCCESS" ? Message() : Message::of("WeChat Pay reports the refund as %1.", status);
    // An abnormal refund that is sent back to the platform ends as SUCCESS too, and only this member tells.
    const std::string receiver = status == "SUCCESS" ? textAt(refund, "user_received_account") : "";
    if (receiver.find("商户结算银行账户") != std::string::npos) {
        event.type = RefundDiverted;
        event.reason = Message::of("WeChat Pay sent the refund to the platform's bank, and not to the buyer.");
    } else if (receiver.find("商户基本账户") != std::string::npos) {
        event.type = RefundFailed;
        event.reason = Message::of("WeChat Pay put the refund back into the platform's account there.");
    }
    return event;
}

/// WeChat Pay API v3, for a direct merchant.
class Wechat : public Channel {
public:
    explicit Wechat(ChannelSettings settings)
        : settings_(std::move(settings)), privateKey_(crypto::RsaPrivateKey::parse(settings_.privateKey)),
          providerKeys_(settings_) {}

    std::optional<ProviderEvent> readCallback(const http::Request& request) const override {
        verify(request);
        const json::value notification = parseProviderJson(request.body);
        const std::string type = textAt(notification, "event_type");
        const bool isRefund = type.starts_with("REFUND.");
        if (!isRefund && type != "TRANSACTION.SUCCESS") {
            return std::nullopt;
        }
        const json::value resource = decrypted(input::Members(notification).required("resource").value());
        auto event = isRefund ? wechatRefund(resource, textAt(resource, "refund_status")) : payment(resource);
        if (event) {
            event->raw = wechatEvidence(request);
            if (isRefund) {
                checkOurs(*event, "mchid", sellerId_);
            }
        }
        return event;
    }

    http::Response acknowledgement() const override { return {.body = R"({"code":"SUCCESS"})"}; }

    http::Response refusal(const Problem& problem) const override {
        return {.status = problem.code.status,
                .body = json::serialize(json::object{{"code", "FAIL"}, {"message", problem.detail.english()}})};
    }

    std::optional<std::string> open(outbound::Sender& client, const Trade& trade) const override {
        const json::object request{{"appid", appId_},
                                   {"mchid", sellerId_},
                                   {"description", plainDescription(trade).toStdString()},
                                   {"out_trade_no", trade.outTradeNo.value},
                                   {"time_expire", inBeijing(trade.expiresAt).toString(Qt::ISODate).toStdString()},
                                   {"notify_url", notifyUrl_},
                                   {"amount", {{"total", trade.amount.minor()}, {"currency", trade.currency.code()}}}};
        const Reply reply = call(client, "/v3/pay/transactions/native", json::serialize(request));
        if (reply.refused()) {
            throw ProviderRefusal(reply.complaint());
        }
        return readAnswer([&] { return input::Members(reply.success()).required("code_url").text(1024); });
    }

    std::optional<ProviderEvent> query(outbound::Sender& client, const OutTradeNo& outTradeNo) const override {
        const Reply reply = call(client, std::string(wechatTrades) + outTradeNo.value + "?mchid=" + sellerId_);
        if (reply.is("ORDER_NOT_EXIST")) {
            return std::nullopt;
        }
        return reply.event([&](const json::value& trade) { return payment(trade); });
    }

    bool close(outbound::Sender& client, const OutTradeNo& outTradeNo) const override {
        const Reply reply = call(client, std::string(wechatTrades) + outTradeNo.value + "/close",
                                 json::serialize(json::object{{"mchid", sellerId_}}));
        if (!reply.is("ORDER_NOT_EXIST") && !reply.is("ORDER_CLOSED")) {
            reply.success();
        }
        return !reply.is("ORDER_NOT_EXIST");
    }

    std::optional<ProviderEvent> pursue(outbound::Sender& client, const Refund& refund,
                                        bool triedBefore) const override {
        const auto progress = [](const json::value& body) { return wechatRefund(body, textAt(body, "status")); };
        if (triedBefore) {
            const Reply known = call(client, std::string(wechatRefunds) + "/" + refund.outRefundNo.value);
            if (!known.is("RESOURCE_NOT_EXISTS")) {
                return known.event(progress);
            }
        }
        const json::object request{{"transaction_id", refund.tradeNo.value},
                                   {"out_refund_no", refund.outRefundNo.value},
                                   {"notify_url", notifyUrl_},
                                   {"amount",
                                    {{"refund", refund.amount.minor()},
                                     {"total", refund.paid.minor()},
                                     {"currency", refund.currency.code()}}}};
        const Reply reply = call(client, std::string(wechatRefunds), json::serialize(request));
        if (reply.refused()) {
            // Staff can mend the channel's keys and its funds. Nobody can mend a trade's age or its number of refunds.
            if (reply.status != 401 && !reply.is("NOT_ENOUGH")) {
                throw ProviderRefusal(reply.complaint());
            }
            return refund.event(ProviderEvent::Type::RefundStuck, reply.complaint());
        }
        return reply.event(progress);
    }

private:
    /// An answer whose signature holds, or an error. Errors are not always signed, so nothing is booked from them.
    struct Reply {
        int status = 0;
        json::value body;
        std::string error;
        std::string raw;

        /// WeChat Pay spells its codes both with and without their underscores.
        bool is(const char* code) const {
            return error == code || error == QByteArray(code).replace("_", "").toStdString();
        }

        /// An error with no code is not WeChat Pay's, but that of something on the way.
        bool refused() const {
            return status / 100 == 4 && status != 429 && !error.empty() && !is("FREQUENCY_LIMITED");
        }

        Message complaint() const {
            return Message::of("WeChat Pay answered %1 %2: %3.", status, quote(error), quote(textAt(body, "message")));
        }

        const json::value& success() const {
            if (status / 100 != 2) {
                throw ProviderError(complaint());
            }
            return body;
        }

        std::optional<ProviderEvent> event(auto read) const {
            std::optional<ProviderEvent> found = readAnswer([&] { return read(success()); });
            if (found) {
                found->raw = raw;
            }
            return found;
        }
    };

    /// A GET if there is no body.
    Reply call(outbound::Sender& client, const std::string& target, const std::string& body = {}) const {
        const std::string timestamp = timestampNow();
        const std::string nonce = toHex(crypto::randomBytes(16));
        const std::string signature = crypto::toBase64(privateKey_.sign(
            (body.empty() ? "GET\n" : "POST\n") + target + "\n" + timestamp + "\n" + nonce + "\n" + body + "\n"));
        const outbound::Answer answer = client.send(
            {.method = body.empty() ? outbound::Method::Get : outbound::Method::Post,
             .url = settings_.url + target,
             .headers = {{"Accept", "application/json"},
                         {"Content-Type", "application/json"},
                         {"Wechatpay-Serial", providerKeys_.preferredId()},
                         {"Authorization", "WECHATPAY2-SHA256-RSA2048 mchid=\"" + sellerId_ + "\",nonce_str=\"" +
                                               nonce + "\",timestamp=\"" + timestamp + "\",serial_no=\"" + serial_ +
                                               "\",signature=\"" + signature + "\""}},
             .body = body});

        json::error_code notJson;
        Reply reply{.status = answer.status, .body = json::parse(answer.body, notJson), .raw = wechatEvidence(answer)};
        if (answer.succeeded()) {
            readAnswer([&] { verify(answer); });
        } else {
            reply.error = textAt(reply.body, "code");
        }
        return reply;
    }

    /// WeChat's probes, whose signatures start WECHATPAY/SIGNTEST/, fail here like any other wrong signature.
    void verify(const auto& message) const {
        const std::string_view keyId = message.header("Wechatpay-Serial");
        if (!providerKeys_.has(keyId)) {
            throw Failure(Code::Unauthorized, Message::of("This channel has no WeChat Pay key %1.", quote(keyId)));
        }
        const std::string timestamp(message.header("Wechatpay-Timestamp"));
        const std::string nonce(message.header("Wechatpay-Nonce"));
        const auto signature = crypto::fromBase64(message.header("Wechatpay-Signature"));
        if (!signature ||
            !providerKeys_.verifies(keyId, timestamp + "\n" + nonce + "\n" + message.body + "\n", *signature)) {
            throw Failure(Code::Unauthorized, Message::of("The signature is not WeChat Pay's."));
        }
        checkTimestamp(timestamp);
    }

    json::value decrypted(const json::value& resource) const {
        const std::string ciphertext = crypto::fromBase64(textAt(resource, "ciphertext")).value_or("");
        for (const std::string& key : secretsInForce(settings_.secret, settings_.retiredSecrets)) {
            if (const auto plain =
                    crypto::decrypt(key, textAt(resource, "nonce"), textAt(resource, "associated_data"), ciphertext)) {
                return parseProviderJson(*plain);
            }
        }
        throw Failure(Code::Unauthorized, Message::of("The resource does not decrypt with this channel's APIv3 key."));
    }

    std::optional<ProviderEvent> payment(const json::value& trade) const {
        // A trade reads REFUND once any of it is refunded, and was paid all the same.
        const std::string state = textAt(trade, "trade_state");
        if (state != "SUCCESS" && state != "REFUND") {
            return std::nullopt;
        }
        // Coupons lower payer_total, but total is what the order gets.
        ProviderEvent event = wechatEvent(ProviderEvent::Type::PaymentSucceeded, trade, "total");
        event.refundedSince = state == "REFUND";
        checkOurs(event, "appid", appId_);
        checkOurs(event, "mchid", sellerId_);
        return event;
    }

    ChannelSettings settings_;
    std::string appId_ = setting::appId().in(settings_);
    std::string sellerId_ = setting::sellerId().in(settings_);
    std::string notifyUrl_ = setting::notifyUrl().in(settings_);
    std::string serial_ = wechatSerial().in(settings_);
    crypto::RsaPrivateKey privateKey_;
    ProviderKeys providerKeys_;
};

} // namespace

const ProviderType& wechatType() {
    const auto withoutSlash = [](const std::string& url) {
        return url.ends_with('/') ? url.substr(0, url.size() - 1) : url;
    };
    static const ProviderType type{
        .name = "wechat",
        .label = Message::of("WeChat Pay"),
        .url = "https://api.mch.weixin.qq.com",
        .settings = {setting::appId(), setting::sellerId("the mchid", Message::of("its seller id (mchid)")),
                     setting::notifyUrl(), setting::privateKey("apiclient_key.pem"),
                     setting::providerKey(
                         "PUB_KEY_ID_...=pub_key.pem or a platform certificate, as often as needed",
                         Setting::Id{
                             "provider_key_id", Message::of("That key's ID"), "PUB_KEY_ID_",
                             Message::of("WeChat Pay's public key needs its id, which starts with PUB_KEY_ID_.")}),
                     wechatCertificate(), wechatSerial(), wechatApiV3Key(),
                     setting::url(setting::liveApiHelp, withoutSlash)},
        .check = checkWechat,
        .refundObstacle = wechatRefundObstacle,
        .connect = connectAs<Wechat>};
    return type;
}

} // namespace counterfoil::channels
