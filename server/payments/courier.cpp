#include "server/payments/courier.h"

#include "core/office/payments/provider_events.h"

namespace counterfoil::payments {

std::optional<int> Courier::pauseAfter(int tries) const {
    // Usually 5 seconds, 1, 5 and 30 minutes, and 2, 5, 10, 14, 20 and 24 hours: three days in all.
    constexpr std::array pauses{1, 12, 60, 360, 1440, 3600, 7200, 10'080, 14'400, 17'280};
    return tries <= std::ssize(pauses) ? std::optional(pauses.at(tries - 1)) : std::nullopt;
}

void ProviderCourier::book(ProviderEvent event) const {
    office::bookEvent(ledger, channelName, std::move(event), "outbox");
}

std::unique_ptr<Courier> courierFor(Gateways& gateways, const Lane& lane, std::stop_token stop) {
    if (lane.topic == topics::webhook) {
        return webhookCourier(gateways, MerchantCode(lane.name), std::move(stop));
    }
    return (lane.topic == topics::refund ? refundCourier : tradeCourier)(gateways, ChannelName(lane.name),
                                                                         std::move(stop));
}

} // namespace counterfoil::payments
