#include "server/api/pay_route.h"

#include "core/channels/provider_type.h"
#include "core/input/members.h"
#include "core/model/kinds.h"
#include "core/store/payments/tries.h"
#include "server/api/answers.h"
#include "server/payments/opening.h"

#include <QHostAddress>
#include <QUrl>

#include <algorithm>

namespace counterfoil::api {
namespace {

PayMethod payMethodIn(const input::Field& field) {
    const auto method = field.value().is_string()
                            ? enumOf<PayMethod>(storedWords<PayMethod>, field.value().get_string())
                            : std::nullopt;
    if (!method) {
        field.reject(Message::of("must be %1", channels::anyOf(wordsOf<PayMethod>())));
    }
    return *method;
}

std::string payerIn(const input::Field& field) {
    if (!field.value().is_string() || !isProviderNumber(field.value().get_string())) {
        field.reject(Message::of("must be a string of %1", providerNumberRule));
    }
    return stringOf(field.value());
}

/// In one spelling. A server that listens on IPv6 sees an IPv4 address as ::ffff:203.0.113.7.
std::string clientIpIn(const input::Field& field) {
    constexpr std::size_t longestAddress = 64;
    const QString text = QString::fromStdString(field.text(longestAddress));
    QHostAddress address(text);
    // Qt would also read 1 as 0.0.0.1.
    if (address.isNull() || (!text.contains(':') && text.count('.') != 3)) {
        field.reject(Message::of("must be the buyer's IP address, such as 203.0.113.7"));
    }
    address.setScopeId({});
    const bool mapsIpv4 = address.isInSubnet(QHostAddress::parseSubnet("::ffff:0:0/96"));
    return (mapsIpv4 ? QHostAddress(address.toIPv4Address()) : address).toString().toStdString();
}

std::string returnUrlIn(const input::Field& field) {
    // Alipay takes no more.
    constexpr std::size_t longestReturnUrl = 256;
    const QUrl url(QString::fromStdString(field.text(longestReturnUrl)), QUrl::StrictMode);
    if (!url.isValid() || (url.scheme() != "https" && url.scheme() != "http") || url.host().isEmpty()) {
        field.reject(Message::of("must be such as https://example.com/path"));
    }
    return stringOf(field.value());
}

payments::PayRequest payRequestOf(const MerchantCall& call) {
    constexpr std::size_t longestDescription = 127;
    payments::PayRequest request{.order = call.named<OrderNo>()};
    const json::value body = input::parseWithNulls(call.request.body);
    input::Members members(body);
    request.channel = members.required("channel").name<ChannelName>();
    const auto description = members.optional("description");
    request.description = description ? description->text(longestDescription) : "";
    if (request.description.empty()) {
        request.description = request.order.name.value;
    }
    if (const auto method = members.unlessBlank("method")) {
        request.way.method = payMethodIn(*method);
    }
    if (const auto payer = members.unlessBlank("payer")) {
        request.way.payer = payerIn(*payer);
    }
    if (const auto address = members.unlessBlank("client_ip")) {
        request.way.clientIp = clientIpIn(*address);
    }
    if (const auto app = members.unlessBlank("app_id")) {
        request.way.appId = app->name();
    }
    if (const auto url = members.unlessBlank("return_url")) {
        request.returnUrl = returnUrlIn(*url);
    }
    members.finish();
    return request;
}

void addUnlessEmpty(json::object& shown, std::string_view member, const std::string& text) {
    if (!text.empty()) {
        shown[member] = text;
    }
}

http::Response showTrade(const payments::PayRequest& request, const payments::OpenedTrade& trade) {
    json::object opened{{"order_no", request.order.name.value},
                        {"channel", request.channel.value},
                        {"out_trade_no", trade.outTradeNo.value},
                        {"method", wordOf(request.way.method)},
                        {"expires_at", formatInstant(trade.expiresAt)}};
    addUnlessEmpty(opened, "qr_url", trade.handout.qrUrl);
    addUnlessEmpty(opened, "url", trade.handout.url);
    if (!trade.handout.clientParams.empty()) {
        opened["client_params"] = trade.handout.clientParams;
    }
    return jsonResponse(opened);
}

} // namespace

SlowAnswer payOrder(payments::Gateways& gateways, const MerchantCall& call, SnapshotRows& rows) {
    allowParameters(call.request, {});
    const payments::PayRequest request = payRequestOf(call);
    const store::Tracked order = rows.order(request.order);
    payments::Clearances& clearances = gateways.clearances();
    if (!payments::isCleared(clearances, rows.snapshot().head, order, request.channel)) {
        rows.requireUnshared();
    }
    return
        [&gateways, request, payable = payments::requirePayable(clearances, rows.snapshot(), order, request.channel)] {
            return showTrade(request, payments::openTrade(gateways, payable, request));
        };
}

http::Response getTries(const MerchantCall& call, store::Snapshot& snapshot) {
    allowParameters(call.request, {});
    const store::Tracked order = store::requireTracked(snapshot.db, call.voucherKey(), kinds::order);
    json::array tries;
    for (const PayTry& one : store::findTriesWithPayments(snapshot.db, order)) {
        json::object shown{
            {"out_trade_no", one.number.value},
            {"channel", one.channel.value},
            {"method", wordOf(one.way.method)},
            {"state", wordOf(one.stateAt(now()))},
            {"opened_at", formatInstant(one.openedAt)},
            {"expires_at", formatInstant(std::min(one.goodUntil, order.posting.details.expiresAt.value()))}};
        addUnlessEmpty(shown, "payer", one.way.payer);
        addUnlessEmpty(shown, "app_id", one.way.appId);
        addUnlessEmpty(shown, "trade_no", one.tradeNo.value);
        tries.push_back(std::move(shown));
    }
    return jsonResponse(json::object{{"data", std::move(tries)}});
}

} // namespace counterfoil::api
