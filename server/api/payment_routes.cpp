#include "server/api/payment_routes.h"

#include "core/input/members.h"
#include "core/office/payments/provider_events.h"
#include "core/rules/payments/provider_events.h"
#include "core/store/payments/tracked.h"
#include "server/api/answers.h"
#include "server/api/order_views.h"
#include "server/payments/trades.h"

#include "core/model/kinds.h"
#include <QLoggingCategory>

namespace counterfoil::api {
namespace {

Q_LOGGING_CATEGORY(callbackLog, "counterfoil.callbacks")

constexpr std::size_t maxCallbackBytes = 64 * 1024;

http::Response getOrder(const MerchantCall& call, store::Snapshot& snapshot) {
    allowParameters(call.request, {});
    return {.body = showOrder(store::requireTracked(snapshot.db, call.voucherKey(), kinds::order))};
}

http::Response payOrder(payments::Gateways& gateways, const MerchantCall& call) {
    constexpr std::size_t longestDescription = 127;
    allowParameters(call.request, {});
    const VoucherKey order = call.named<OrderNo>();
    const json::value body = input::parseWithNulls(call.request.body);
    input::Members members(body);
    const auto channel = members.required("channel").name<ChannelName>();
    const auto given = members.optional("description");
    const std::string description = given ? given->text(longestDescription) : "";
    members.finish();

    const payments::OpenedTrade trade =
        payments::openTrade(gateways, order, channel, description.empty() ? order.name.value : description);
    json::object opened{
        {"order_no", order.name.value}, {"channel", channel.value}, {"out_trade_no", trade.outTradeNo.value}};
    if (trade.qrUrl) {
        opened["qr_url"] = *trade.qrUrl;
    }
    return jsonResponse(opened);
}

http::Response refreshOrder(payments::Gateways& gateways, const MerchantCall& call) {
    payments::refreshOrder(gateways, call.named<OrderNo>(), call.caller.label);
    return call.book.read([&](store::Snapshot& snapshot) { return getOrder(call, snapshot); });
}

/// The provider is acknowledged only once its word is on disk. Any other answer makes it call again.
void takeCallback(payments::Gateways& gateways, Workers& providerWorkers, const Call& call) {
    const ChannelName name(call.arguments.at(0));
    const auto channel = gateways.channel(name);
    if (!channel) {
        throw Failure(Code::NotFound, "There is no channel " + quote(name.value) + ".");
    }
    std::optional<ProviderEvent> event;
    try {
        event = channel->readCallback(call.request);
        if (event && !QByteArrayView(event->raw).isValidUtf8()) {
            throw Failure(Code::InvalidRequest, "The callback holds bytes that are neither UTF-8 nor escaped.");
        }
    } catch (const Failure& failure) {
        qCWarning(callbackLog, "Refused a callback for %s from %s: %s", name.value.c_str(), call.request.peer.c_str(),
                  failure.what());
        call.reply(channel->refusal(failure.problem()));
        return;
    }
    if (!event) {
        call.reply(channel->acknowledgement());
        return;
    }
    if (event->type == ProviderEvent::Type::RefundSucceeded && event->amount == Money()) {
        // A slow provider must not hold up the other callbacks.
        const std::string& peer = call.request.peer;
        providerWorkers.answer(strangerAt(peer), call.reply, [&gateways, channel, name, refund = *event, peer] {
            payments::lookIntoRefund(gateways, name, refund, peer);
            return channel->acknowledgement();
        });
        return;
    }
    const auto done = [channel, reply = call.reply](const posting::Outcome& outcome, const std::exception_ptr& error) {
        if (error) {
            reply(errorResponse(error));
        } else if (outcome.problem) {
            reply(channel->refusal(*outcome.problem));
        } else {
            const auto unbooked = rules::whyNotBooked(*outcome.voucher);
            reply(unbooked ? channel->acknowledgementOfUnbooked(*unbooked) : channel->acknowledgement());
        }
    };
    gateways.book().submit(office::changeForEvent(name, std::move(*event), call.request.peer, done));
}

} // namespace

PaymentRoutes::PaymentRoutes(Router& router, MerchantApi& api, payments::Gateways& gateways) {
    api.read("/v1/orders/{order_no}", getOrder);
    api.slow("POST", "/v1/orders/{order_no}/pay", providerWorkers_,
             [&gateways](MerchantCall& call) { return payOrder(gateways, call); });
    api.slow("POST", "/v1/orders/{order_no}/refresh", providerWorkers_,
             [&gateways](MerchantCall& call) { return refreshOrder(gateways, call); });
    router.add({"POST",
                "/v1/callbacks/{channel}",
                [this, &gateways](Call call) {
                    const http::Reply reply = call.reply;
                    const http::Party caller = strangerAt(call.request.peer);
                    callbackWorkers_.run(caller, reply, [this, &gateways, call = std::move(call)] {
                        takeCallback(gateways, providerWorkers_, call);
                    });
                },
                {maxCallbackBytes}});
}

} // namespace counterfoil::api
