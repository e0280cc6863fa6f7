#include "tests/providers/wechat/stand_in.h"

#include "core/crypto/base64.h"
#include "core/crypto/cipher.h"
#include "core/crypto/digest.h"
#include "tests/providers/wechat/common.h"

#include <QRegularExpression>

namespace counterfoil::test {
namespace {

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

void WechatStandIn::signAnswersWith(const std::string& keyId) {
    const std::scoped_lock lock(mutex);
    answerKey_ = keyId;
}

void WechatStandIn::refuse(const std::string& path, int status, const char* code) {
    const std::scoped_lock lock(mutex);
    refusals_[path] = wechatError(status, code);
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
    if (request.target.starts_with("/v3/billdownload/file") && authorized(request)) {
        const bool takesGzip = request.header("Accept").find("application/x-gzip") != std::string_view::npos;
        return takesGzip ? download(request) : http::Response{.status = 406};
    }
    auto [status, body] = authorized(request) ? serve(request) : wechatError(401, "SIGN_ERROR");
    if (otherManners && body.contains("code")) {
        body["code"] = QByteArray::fromStdString(stringOf(body["code"])).replace("_", "").toStdString();
    }
    http::Response response{.status = status, .body = status == 204 ? "" : json::serialize(body)};
    response.headers = signatureOf(response.body, answerKey_.value_or(namedKey_));
    if (forged) {
        spoilSignature(response.headers);
    }
    return response;
}

bool WechatStandIn::authorized(const http::Request& request) {
    const QString header = QString::fromStdString(std::string(request.header("Authorization")));
    static const QRegularExpression parameter("[ ,](\\w+)=\"([^\"]*)\"");
    std::map<QString, std::string> parts;
    for (const QRegularExpressionMatch& match : parameter.globalMatch(header)) {
        parts.emplace(match.captured(1), match.captured(2).toStdString());
    }
    const std::string message = request.method + "\n" + request.target + "\n" + parts["timestamp"] + "\n" +
                                parts["nonce_str"] + "\n" + request.body + "\n";
    const std::string named(request.header("Wechatpay-Serial"));
    if (keys_.contains(named)) {
        namedKey_ = named;
    }
    return signedByPlatform(message, parts["signature"]) && header.startsWith("WECHATPAY2-SHA256-RSA2048 ") &&
           parts["mchid"] == wechatMerchantId && parts["serial_no"] == wechatPlatformSerial &&
           (named.empty() || keys_.contains(named));
}

WechatAnswer WechatStandIn::serve(const http::Request& request) {
    for (const auto& [path, refusal] : refusals_) {
        if (request.target.starts_with(path)) {
            return refusal;
        }
    }
    if (request.target == "/v3/certificates" && request.method == "GET") {
        return listCertificates();
    }
    const json::value body = request.body.empty() ? json::value() : json::parse(request.body);
    if (request.target.starts_with("/v3/pay/transactions/")) {
        return serveTrade(request, body);
    }
    if (request.target.starts_with("/v3/refund/domestic/refunds")) {
        return serveRefund(request, body);
    }
    if (request.target.starts_with("/v3/bill/")) {
        return serveBill(request);
    }
    return wechatError(404, "RESOURCE_NOT_EXISTS");
}

http::Headers WechatStandIn::signatureOf(const std::string& body, const std::string& keyId) const {
    const std::string timestamp = std::to_string(clock().time_since_epoch() / std::chrono::seconds(1));
    const std::string nonce = toHex(crypto::randomBytes(16));
    return {
        {"Wechatpay-Signature-Type", "WECHATPAY2-SHA256-RSA2048"},
        {"Wechatpay-Serial", keyId},
        {"Wechatpay-Timestamp", timestamp},
        {"Wechatpay-Nonce", nonce},
        {"Wechatpay-Signature", crypto::toBase64(keys_.at(keyId).sign(timestamp + "\n" + nonce + "\n" + body + "\n"))}};
}

outbound::Call WechatStandIn::callback(const std::string& url, const std::string& type,
                                       std::string_view resource) const {
    const std::string nonce = toHex(crypto::randomBytes(6));
    const char* about = type.starts_with("REFUND.") ? "refund" : "transaction";
    const std::string ciphertext = crypto::encrypt(wechatApiKey, nonce, about, resource);
    const std::string body = json::serialize(json::object{{"id", toHex(crypto::randomBytes(16))},
                                                          {"create_time", wechatNow()},
                                                          {"resource_type", "encrypt-resource"},
                                                          {"event_type", type},
                                                          {"summary", "通知"},
                                                          {"resource",
                                                           {{"algorithm", "AEAD_AES_256_GCM"},
                                                            {"ciphertext", crypto::toBase64(ciphertext)},
                                                            {"original_type", about},
                                                            {"associated_data", about},
                                                            {"nonce", nonce}}}});
    const std::scoped_lock lock(mutex);
    http::Headers headers = signatureOf(body, callbackKey_);
    headers.emplace(headers.begin(), "Content-Type", "application/json");
    return {.url = url, .headers = headers, .body = body};
}

} // namespace counterfoil::test
