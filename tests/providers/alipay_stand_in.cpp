#include "tests/providers/stand_in.h"

#include <QDateTime>
#include <QUrlQuery>

#include <algorithm>

namespace counterfoil::test {
namespace {

constexpr const char* alipayAppId = "2021000000000001";
constexpr const char* alipaySellerId = "2088000000000001";

json::object alipayError(const char* subCode) {
    return {{"code", "40004"}, {"msg", "Business Failed"}, {"sub_code", subCode}, {"sub_msg", "说明"}};
}

std::string alipayNow() {
    return QDateTime::currentDateTimeUtc().toOffsetFromUtc(8 * 3600).toString("yyyy-MM-dd HH:mm:ss").toStdString();
}

std::int64_t fenOf(const json::value& yuan) {
    return parseDecimal(yuan.as_string(), 2).value().minor();
}

std::string alipayContent(const Parameters& fields) {
    std::string content;
    for (const auto& [name, value] : fields) {
        content.append("&").append(name).append("=").append(value);
    }
    return content.substr(1);
}

} // namespace

ChannelSettings AlipayStandIn::settings() const {
    return {.type = "alipay",
            .url = url() + "/gateway.do",
            .values = {{"app_id", alipayAppId}, {"seller_id", alipaySellerId}},
            .providerKeys = {{"", providerKey.publicPem()}},
            .privateKey = platformKey.pem()};
}

outbound::Call AlipayStandIn::paymentCallback(const std::string& outTradeNo, const json::object& changes) {
    const Trade paid = trade(outTradeNo);
    Parameters fields{{"app_id", alipayAppId},
                      {"seller_id", alipaySellerId},
                      {"charset", "utf-8"},
                      {"notify_type", "trade_status_sync"},
                      {"notify_time", alipayNow()},
                      {"gmt_payment", alipayNow()},
                      {"out_trade_no", outTradeNo},
                      {"trade_no", paid.tradeNo},
                      {"trade_status", "TRADE_SUCCESS"},
                      {"total_amount", formatDecimal(paid.amount, 2)},
                      {"subject", "茶 1+1"},
                      {"a_field_added_next_year", "x"}};
    for (const auto& [name, value] : changes) {
        fields[std::string(name)] = stringOf(value);
    }
    fields["sign"] = signedByProvider(alipayContent(fields));
    fields["sign_type"] = "RSA2";
    for (auto& [name, value] : fields) {
        value = QByteArray::fromStdString(value).toPercentEncoding(" ").replace(' ', '+').toStdString();
    }
    return {.url = paid.notifyUrl,
            .headers = {{"Content-Type", "application/x-www-form-urlencoded"}},
            .body = alipayContent(fields)};
}

void AlipayStandIn::signFor(const std::string& productCode) {
    const std::scoped_lock lock(mutex);
    productCode_ = productCode;
}

http::Response AlipayStandIn::answer(const http::Request& request, bool forged) {
    Parameters fields = request.query;
    for (const auto& [name, value] : QUrlQuery(QString::fromStdString(request.body)).queryItems(QUrl::FullyDecoded)) {
        fields[name.toStdString()] = value.toStdString();
    }
    const std::string given = fields.extract("sign").mapped();
    if (!signedByPlatform(alipayContent(fields), given) || fields["app_id"] != alipayAppId ||
        fields["sign_type"] != "RSA2" || request.query.at("charset") != "utf-8" || fields["version"] != "1.0") {
        return {.body = R"({"error_response":{"code":"40002","sub_code":"isv.invalid-signature"}})"};
    }
    std::string member = fields["method"] + "_response";
    std::ranges::replace(member, '.', '_');
    json::object result = serve(fields["method"], json::parse(fields["biz_content"]).as_object(), fields["notify_url"]);
    result.emplace("code", "10000");
    // Alipay escapes slashes, and usually signs the bytes as it sends them.
    const std::string text = QByteArray::fromStdString(json::serialize(result)).replace("/", "\\/").toStdString();
    const std::string signature = signedByProvider(forged ? "other" : otherManners ? json::serialize(result) : text);
    return {.body = "{\"" + member + "\":" + text + ",\"sign\":\"" + signature + "\"}"};
}

json::object AlipayStandIn::precreate(const json::object& content, const std::string& notifyUrl) {
    const json::value* product = content.if_contains("product_code");
    if ((product != nullptr ? stringOf(*product) : "FACE_TO_FACE_PAYMENT") != productCode_) {
        return alipayError("ACQ.ACCESS_FORBIDDEN");
    }
    Trade wanted{.amount = fenOf(content.at("total_amount")),
                 .notifyUrl = notifyUrl,
                 .terms = content,
                 .description = stringOf(content.at("subject"))};
    if (const json::value* expiry = content.if_contains("time_expire")) {
        wanted.expiresAt = parseInstant(stringOf(*expiry).replace(10, 1, "T") + "+08:00").value();
    }
    if (wanted.description.find_first_of("/=&") != std::string::npos || wanted.description.size() > 256) {
        return alipayError("ACQ.INVALID_PARAMETER");
    }
    const std::string number = stringOf(content.at("out_trade_no"));
    if (const auto objection = takeTrade(number, std::move(wanted))) {
        constexpr std::array codes{"ACQ.INVALID_PARAMETER", "ACQ.TOTAL_FEE_EXCEED", "ACQ.CONTEXT_INCONSISTENT",
                                   "ACQ.TRADE_HAS_SUCCESS", "ACQ.TRADE_HAS_CLOSE"};
        return alipayError(codes.at(static_cast<std::size_t>(*objection)));
    }
    return {{"out_trade_no", number}, {"qr_code", "https://qr.alipay.example/" + number}};
}

json::object AlipayStandIn::serve(const std::string& method, const json::object& content,
                                  const std::string& notifyUrl) {
    if (method == "alipay.trade.refund") {
        const std::string number = stringOf(content.at("out_request_no"));
        const bool repeated = refunds.contains(number);
        if (!repeated && refundsAreTooLate()) {
            return alipayError("ACQ.TRADE_HAS_FINISHED");
        }
        if (takeRefund(number, stringOf(content.at("trade_no")), fenOf(content.at("refund_amount"))) == nullptr) {
            return alipayError("ACQ.SELLER_BALANCE_NOT_ENOUGH");
        }
        return {{"fund_change", repeated ? "N" : "Y"}, {"gmt_refund_pay", alipayNow()}};
    }
    if (method == "alipay.trade.fastpay.refund.query") {
        const auto known = refunds.find(stringOf(content.at("out_request_no")));
        const json::object unknown = otherManners ? alipayError("TRADE_NOT_EXIST") : json::object();
        return known == refunds.end() ? unknown
                                      : json::object{{"refund_status", "REFUND_SUCCESS"},
                                                     {"refund_amount", formatDecimal(known->second.amount, 2)}};
    }
    const std::string number = stringOf(content.at("out_trade_no"));
    if (method == "alipay.trade.precreate") {
        return precreate(content, notifyUrl);
    }
    const auto trade = trades.find(number);
    if (trade == trades.end() || !trade->second.scanned) {
        return alipayError("ACQ.TRADE_NOT_EXIST");
    }
    const bool paid = !trade->second.tradeNo.empty();
    if (method == "alipay.trade.close") {
        if (paid || trade->second.closed) {
            return alipayError("ACQ.TRADE_STATUS_ERROR");
        }
        trade->second.closed = true;
        return {{"out_trade_no", number}};
    }
    if (method != "alipay.trade.query") {
        return alipayError("isv.invalid-method");
    }
    const char* unpaid = trade->second.closed ? "TRADE_CLOSED" : "WAIT_BUYER_PAY";
    return {{"out_trade_no", number},
            {"trade_no", trade->second.tradeNo},
            {"trade_status", paid ? "TRADE_SUCCESS" : unpaid},
            {"total_amount", formatDecimal(trade->second.amount, 2)},
            {"send_pay_date", alipayNow()}};
}

} // namespace counterfoil::test
