#include "core/crypto/base64.h"
#include "core/crypto/cipher.h"
#include "core/crypto/digest.h"
#include "tests/providers/certificate.h"
#include "tests/providers/stand_in.h"

#include <QDateTime>
#include <QRegularExpression>

#include <algorithm>

namespace counterfoil::test {
namespace {

constexpr const char* wechatAppId = "wx0000000000000001";
constexpr const char* wechatMerchantId = "1900000001";
constexpr const char* wechatPlatformSerial = "1A2B3C";
constexpr const char* wechatKeyId = "PUB_KEY_ID_0001";
constexpr const char* wechatApiKey = "0123456789abcdefghijklmnopqrstuv";

std::pair<int, json::object> wechatError(int status, const char* code) {
    return {status, {{"code", code}, {"message", "说明"}, {"detail", nullptr}}};
}

std::string wechatNow() {
    return QDateTime::currentDateTimeUtc().toOffsetFromUtc(8 * 3600).toString(Qt::ISODate).toStdString();
}

void spoilSignature(http::Headers& headers) {
    headers.back().second.insert(0, "WECHATPAY/SIGNTEST/");
}

} // namespace

WechatStandIn::WechatStandIn() : keys_{{wechatKeyId, providerKey}}, callbackKey_(wechatKeyId), namedKey_(wechatKeyId) {
    start();
}

ChannelSettings WechatStandIn::settings() const {
    return {.type = "wechat",
            .url = url(),
            .values = {{"app_id", wechatAppId}, {"seller_id", wechatMerchantId}, {"serial", wechatPlatformSerial}},
            .providerKeys = {{wechatKeyId, providerKey.publicPem()}},
            .privateKey = platformKey.pem(),
            .secret = wechatApiKey};
}

outbound::Call WechatStandIn::paymentCallback(const std::string& outTradeNo, const json::object& changes) {
    const std::scoped_lock lock(mutex);
    json::object resource = tradeJson(outTradeNo);
    resource["trade_state"] = "SUCCESS";
    for (const auto& [name, value] : changes) {
        resource[name] = value;
    }
    return callback(trades.at(outTradeNo).notifyUrl, "TRANSACTION.SUCCESS", json::serialize(resource));
}

outbound::Call WechatStandIn::endRefund(const std::string& outRefundNo, const std::string& status,
                                        const std::string& receiver) {
    const std::scoped_lock lock(mutex);
    Refund& refund = refunds.at(outRefundNo);
    refund.status = status;
    refund.receiver = receiver;
    json::object resource = refundJson(outRefundNo, "refund_status");
    resource["mchid"] = wechatMerchantId;
    return callback(trades.at(refund.outTradeNo).notifyUrl, "REFUND." + status, json::serialize(resource));
}

std::string WechatStandIn::issueCertificate(std::uint64_t serial, Instant from, std::chrono::days life) {
    const auto key = crypto::RsaPrivateKey::generate();
    std::string certificate = certificateFor(key, serial, from, from + life);
    const std::scoped_lock lock(mutex);
    keys_.emplace(crypto::RsaPublicKey::parse(certificate).serial(), key);
    return certificate;
}

void WechatStandIn::signCallbacksWith(const std::string& keyId) {
    const std::scoped_lock lock(mutex);
    callbackKey_ = keyId;
}

std::string WechatStandIn::lastNamedKey() const {
    const std::scoped_lock lock(mutex);
    return namedKey_;
}

outbound::Call WechatStandIn::asProbe(outbound::Call callback) {
    spoilSignature(callback.headers);
    return callback;
}

http::Response WechatStandIn::answer(const http::Request& request, bool forged) {
    auto [status, body] = authorized(request) ? serve(request) : wechatError(401, "SIGN_ERROR");
    if (otherManners && body.contains("code")) {
        body["code"] = QByteArray::fromStdString(stringOf(body["code"])).replace("_", "").toStdString();
    }
    http::Response response{.status = status, .body = status == 204 ? "" : json::serialize(body)};
    response.headers = signatureOf(response.body, namedKey_);
    if (forged) {
        spoilSignature(response.headers);
    }
    return response;
}

bool WechatStandIn::authorized(const http::Request& request) {
    const QString header = QString::fromStdString(std::string(request.header("Authorization")));
    const auto part = [&](const QString& name) {
        return QRegularExpression("[ ,]" + name + "=\"([^\"]*)\"").match(header).captured(1).toStdString();
    };
    const std::string message = request.method + "\n" + request.target + "\n" + part("timestamp") + "\n" +
                                part("nonce_str") + "\n" + request.body + "\n";
    const std::string named(request.header("Wechatpay-Serial"));
    if (keys_.contains(named)) {
        namedKey_ = named;
    }
    return signedByPlatform(message, part("signature")) && header.startsWith("WECHATPAY2-SHA256-RSA2048 ") &&
           part("mchid") == wechatMerchantId && part("serial_no") == wechatPlatformSerial && keys_.contains(named);
}

std::pair<int, json::object> WechatStandIn::openTrade(const json::object& body) {
    const std::string number = stringOf(body.at("out_trade_no"));
    Trade wanted{.amount = body.at("amount").at("total").as_int64(),
                 .notifyUrl = stringOf(body.at("notify_url")),
                 .terms = body,
                 .description = stringOf(body.at("description"))};
    if (const json::value* expiry = body.if_contains("time_expire")) {
        if (!QRegularExpression(R"(^[-\d]{10}T[:\d]{8}\+08:00$)").match(expiry->as_string().c_str()).hasMatch()) {
            return wechatError(400, "PARAM_ERROR");
        }
        wanted.expiresAt = parseInstant(expiry->as_string());
    }
    const bool fourBytes = std::ranges::any_of(wanted.description, [](unsigned char byte) { return byte >= 0xf0; });
    if (body.at("appid") != wechatAppId || fourBytes || number.size() > 32) {
        return wechatError(400, "PARAM_ERROR");
    }
    if (const auto objection = takeTrade(number, std::move(wanted))) {
        constexpr std::array codes{"PARAM_ERROR", "RULE_LIMIT", "INVALID_REQUEST", "ORDERPAID", "ORDER_CLOSED"};
        return wechatError(400, codes.at(static_cast<std::size_t>(*objection)));
    }
    return {200, {{"code_url", "weixin://wxpay/bizpayurl?pr=" + number}}};
}

std::pair<int, json::object> WechatStandIn::makeRefund(const json::value& body) {
    constexpr int mostRefunds = 50;
    const std::string number = stringOf(body.at("out_refund_no"));
    const std::string tradeNo = stringOf(body.at("transaction_id"));
    const auto earlier = std::ranges::count_if(
        refunds, [&](const auto& refund) { return trades.at(refund.second.outTradeNo).tradeNo == tradeNo; });
    if (!refunds.contains(number) && (refundsAreTooLate() || earlier >= mostRefunds)) {
        return wechatError(400, "INVALID_REQUEST");
    }
    const Refund* refund = takeRefund(number, tradeNo, body.at("amount").at("refund").as_int64());
    if (refund == nullptr || body.at("amount").at("total") != trades.at(refund->outTradeNo).amount) {
        return wechatError(403, "NOT_ENOUGH");
    }
    return {200, refundJson(number, "status")};
}

std::pair<int, json::object> WechatStandIn::serve(const http::Request& request) {
    const json::value body = request.body.empty() ? json::value() : json::parse(request.body);
    if (request.target == "/v3/pay/transactions/native") {
        return openTrade(body.as_object());
    }
    if (request.target.starts_with("/v3/pay/transactions/out-trade-no/")) {
        const auto trade = trades.find(request.path.at(4));
        if (trade == trades.end()) {
            return wechatError(404, "ORDER_NOT_EXIST");
        }
        if (request.method == "GET") {
            return request.query.at("mchid") == wechatMerchantId ? std::pair(200, tradeJson(trade->first))
                                                                 : wechatError(400, "PARAM_ERROR");
        }
        if (request.path.back() != "close" || body.at("mchid") != wechatMerchantId || !trade->second.tradeNo.empty()) {
            return wechatError(400, "ORDERPAID");
        }
        trade->second.closed = true;
        return {204, {}};
    }
    if (request.target == "/v3/refund/domestic/refunds") {
        return makeRefund(body);
    }
    if (request.target.starts_with("/v3/refund/domestic/refunds/") && refunds.contains(request.path.back())) {
        return {200, refundJson(request.path.back(), "status")};
    }
    return wechatError(404, "RESOURCE_NOT_EXISTS");
}

json::object WechatStandIn::tradeJson(const std::string& outTradeNo) const {
    const Trade& trade = trades.at(outTradeNo);
    json::object described{{"appid", wechatAppId},
                           {"mchid", wechatMerchantId},
                           {"out_trade_no", outTradeNo},
                           {"trade_state", trade.closed ? "CLOSED" : "NOTPAY"},
                           {"scene_info", nullptr}};
    if (!trade.tradeNo.empty()) {
        described["trade_state"] = refunded(outTradeNo) > 0 ? "REFUND" : "SUCCESS";
        described["transaction_id"] = trade.tradeNo;
        described["success_time"] = wechatNow();
        // The buyer used a coupon of one fen.
        described["amount"] = {{"total", trade.amount}, {"payer_total", trade.amount - 1}, {"currency", "CNY"}};
    }
    return described;
}

json::object WechatStandIn::refundJson(const std::string& outRefundNo, std::string_view statusMember) const {
    const Refund& refund = refunds.at(outRefundNo);
    const Trade& trade = trades.at(refund.outTradeNo);
    json::object described{{"out_refund_no", outRefundNo},
                           {"out_trade_no", refund.outTradeNo},
                           {"transaction_id", trade.tradeNo},
                           {"user_received_account", refund.receiver},
                           {"amount", {{"refund", refund.amount}, {"total", trade.amount}}}};
    described[statusMember] = refund.status;
    if (refund.status == "SUCCESS") {
        described["success_time"] = wechatNow();
    }
    return described;
}

http::Headers WechatStandIn::signatureOf(const std::string& body, const std::string& keyId) const {
    const std::string timestamp = std::to_string(QDateTime::currentSecsSinceEpoch());
    const std::string nonce = toHex(crypto::randomBytes(16));
    return {
        {"Wechatpay-Serial", keyId},
        {"Wechatpay-Timestamp", timestamp},
        {"Wechatpay-Nonce", nonce},
        {"Wechatpay-Signature", crypto::toBase64(keys_.at(keyId).sign(timestamp + "\n" + nonce + "\n" + body + "\n"))}};
}

outbound::Call WechatStandIn::callback(const std::string& url, const std::string& type,
                                       std::string_view resource) const {
    const std::string nonce = toHex(crypto::randomBytes(6));
    const std::string ciphertext = crypto::encrypt(wechatApiKey, nonce, "transaction", resource);
    const std::string body = json::serialize(json::object{{"id", toHex(crypto::randomBytes(16))},
                                                          {"event_type", type},
                                                          {"summary", "通知"},
                                                          {"resource",
                                                           {{"algorithm", "AEAD_AES_256_GCM"},
                                                            {"ciphertext", crypto::toBase64(ciphertext)},
                                                            {"associated_data", "transaction"},
                                                            {"nonce", nonce}}}});
    const std::scoped_lock lock(mutex);
    http::Headers headers = signatureOf(body, callbackKey_);
    headers.emplace(headers.begin(), "Content-Type", "application/json");
    return {.url = url, .headers = headers, .body = body};
}

} // namespace counterfoil::test
