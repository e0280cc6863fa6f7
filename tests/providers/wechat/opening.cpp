#include "tests/providers/wechat/common.h"

#include <QHostAddress>
#include <QRegularExpression>

#include <algorithm>

namespace counterfoil::test {
namespace {

constexpr std::string_view wechatCodeStart = "weixin://wxpay/bizpayurl?pr=";
constexpr std::string_view wechatLinkStart = "https://wx.tenpay.example/checkmweb?prepay_id=wx";

/// Empty if there is no such string.
std::string wechatTextAt(const json::value& body, std::string_view pointer) {
    json::error_code missing;
    const json::value* found = body.find_pointer(pointer, missing);
    return found != nullptr && found->is_string() ? stringOf(*found) : "";
}

bool wechatTextFits(const std::string& text, const char* pattern) {
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(text.c_str()).hasMatch();
}

bool hasMembersOfKind(const std::string& kind, const json::value& body) {
    if (kind == "jsapi") {
        static const QRegularExpression openidRule(R"(\A[-\w]{1,128}\z)");
        return openidRule.match(wechatTextAt(body, "/payer/openid").c_str()).hasMatch();
    }
    return !body.as_object().contains("payer") &&
           (kind != "h5" || (!QHostAddress(wechatTextAt(body, "/scene_info/payer_client_ip").c_str()).isNull() &&
                             wechatTextFits(wechatTextAt(body, "/scene_info/h5_info/type"), "Wap|iOS|Android")));
}

} // namespace

WechatAnswer WechatStandIn::openTrade(const std::string& kind, const json::object& body) {
    if (kind != "native" && kind != "jsapi" && kind != "app" && kind != "h5") {
        return wechatError(404, "RESOURCE_NOT_EXISTS");
    }
    const json::value request = body;
    const std::string number = wechatTextAt(request, "/out_trade_no");
    const std::string expiry = wechatTextAt(request, "/time_expire");
    Trade wanted{.amount = body.at("amount").at("total").as_int64(),
                 .notifyUrl = stringOf(body.at("notify_url")),
                 .terms = body,
                 .description = stringOf(body.at("description")),
                 .expiresAt = parseInstant(expiry),
                 .method = kind,
                 .appId = wechatTextAt(request, "/appid"),
                 .buyer = wechatTextAt(request, "/payer/openid"),
                 .codeDiesAt = now() + std::chrono::minutes(kind == "h5" ? 5 : 120)};
    static const QRegularExpression numberRule(R"(^[-\w|*]{1,32}$)");
    static const QRegularExpression timeRule(R"(^[-\d]{10}T[:\d]{8}\+08:00$)");
    const bool fourBytes = std::ranges::any_of(wanted.description, [](unsigned char byte) { return byte >= 0xf0; });
    if (fourBytes || !numberRule.match(number.c_str()).hasMatch() || !hasMembersOfKind(kind, request) ||
        (body.contains("time_expire") && !timeRule.match(expiry.c_str()).hasMatch())) {
        return wechatError(400, "PARAM_ERROR");
    }
    if ((wanted.appId != wechatAppId && wanted.appId != otherAppId) || body.at("mchid") != wechatMerchantId) {
        return wechatError(400, "APPID_MCHID_NOT_MATCH");
    }
    if (kind == "jsapi" && appsOfOpenids_.emplace(wanted.buyer, wanted.appId).first->second != wanted.appId) {
        return wechatError(400, "PARAM_ERROR");
    }
    if (const auto objection = takeTrade(number, std::move(wanted))) {
        constexpr std::array codes{"PARAM_ERROR", "RULE_LIMIT", "INVALID_REQUEST", "ORDERPAID", "ORDER_CLOSED"};
        return wechatError(400, codes.at(static_cast<std::size_t>(*objection)));
    }
    if (kind == "native") {
        return {200, {{"code_url", std::string(wechatCodeStart) + number}}};
    }
    if (kind == "h5") {
        return {200, {{"h5_url", std::string(wechatLinkStart) + number + "&package=1"}}};
    }
    return {200, {{"prepay_id", "wx" + number}}};
}

std::string WechatStandIn::present(const json::object& answerOfPay) {
    const std::scoped_lock lock(mutex);
    const json::value answer = answerOfPay;
    const auto param = [&](const std::string& name) { return wechatTextAt(answer, "/client_params/" + name); };
    const auto found = [&](const std::string& text, std::string_view start, const char* kind) {
        demand(text.starts_with(start), "WeChat Pay did not give this out.");
        std::string number = text.substr(start.size(), text.find('&') - start.size());
        const Trade& trade = trades.at(number);
        demand(trade.method == kind && now() < trade.codeDiesAt, "It is of another kind of trade, or dead.");
        return number;
    };
    if (answerOfPay.contains("qr_url")) {
        return found(wechatTextAt(answer, "/qr_url"), wechatCodeStart, "native");
    }
    if (answerOfPay.contains("url")) {
        const std::string link = wechatTextAt(answer, "/url");
        demand(wechatTextFits(link, R"([^&]+&package=1(&redirect_url=https?%3A%2F%2F[-\w.~%]+)?)"),
               "The link was changed.");
        return found(link, wechatLinkStart, "h5");
    }
    const bool inApp = !param("prepayId").empty();
    const std::string package = param(inApp ? "prepayId" : "package");
    std::string number = inApp ? found(package, "wx", "app") : found(package, "prepay_id=wx", "jsapi");
    demand(inApp ? param("partnerId") == wechatMerchantId && param("packageValue") == "Sign=WXPay"
                 : param("signType") == "RSA",
           "A fixed parameter is wrong.");
    demand(param("appId") == trades.at(number).appId, "The trade is another app's.");
    demand(wechatTextFits(param("timeStamp"), R"(\d{10})") && wechatTextFits(param("nonceStr"), R"(\w{1,32})"),
           "The time or the nonce is malformed.");
    demand(
        signedByPlatform(param("appId") + '\n' + param("timeStamp") + '\n' + param("nonceStr") + '\n' + package + '\n',
                         param(inApp ? "sign" : "paySign")),
        "The client's parameters are not signed by the merchant.");
    return number;
}

} // namespace counterfoil::test
