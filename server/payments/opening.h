#pragma once

#include "core/store/payments/tracked.h"
#include "server/payments/gateways.h"

namespace counterfoil::payments {

inline constexpr Code unknownChannel{"unknown_channel", 422};
inline constexpr Code channelNotAllowed{"channel_not_allowed", 422};

struct PayRequest {
    VoucherKey order;
    ChannelName channel;
    WayToPay way;
    std::string description;
    std::string returnUrl;
};

struct OpenedTrade {
    OutTradeNo outTradeNo;
    channels::Handout handout;
    /// When that stops working.
    Instant expiresAt;
};

/// An order that may be paid through the channel that was asked for.
struct Payable {
    store::Tracked order;
    std::shared_ptr<const store::StoredChannel> channel;
    bool outlivedRestore = false;
};

/// Whether requirePayable needs no query.
bool isCleared(Clearances& clearances, const Head& head, const store::Tracked& order, const ChannelName& through);
/// Throws the Failure that says why not.
Payable requirePayable(Clearances& clearances, store::Snapshot& snapshot, store::Tracked order,
                       const ChannelName& through);

/// Opens a trade for an unpaid order at a provider, which will then be asked about it before the order ends.
/// A repeat keeps the first description, since providers take a number again only on the same terms.
OpenedTrade openTrade(Gateways& gateways, const Payable& payable, const PayRequest& request);

} // namespace counterfoil::payments
