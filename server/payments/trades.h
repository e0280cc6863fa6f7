#pragma once

#include "server/payments/gateways.h"

namespace counterfoil::payments {

inline constexpr Code unknownChannel{"unknown_channel", 422};
inline constexpr Code channelNotAllowed{"channel_not_allowed", 422};
inline constexpr Code providerUnavailable{"provider_unavailable", 503};

struct OpenedTrade {
    OutTradeNo outTradeNo;
    std::optional<std::string> qrUrl;
};

/// Opens an unpaid order's trade at a provider, which will then be asked about it before the order expires.
/// A repeat keeps the first description, since providers take a number again only on the same terms.
OpenedTrade openTrade(Gateways& gateways, const VoucherKey& key, const ChannelName& name,
                      const std::string& description);

/// Asks each provider at which the order has an open trade, and books what it learns.
void refreshOrder(Gateways& gateways, const VoucherKey& key, const std::string& caller);

/// Books a refund whose callback gave no amount, by asking its provider. One of ours is left to the outbox.
void lookIntoRefund(Gateways& gateways, const ChannelName& name, const ProviderEvent& refund,
                    const std::string& caller);

} // namespace counterfoil::payments
