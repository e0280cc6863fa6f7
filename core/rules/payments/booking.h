#pragma once

#include "core/model/provider.h"
#include "core/rules/engine/rule.h"

namespace counterfoil::rules {

/// What a provider's event is to become.
struct Booking {
    /// The channel that has the trade, which need not be the one that heard of it.
    ChannelName channel;
    /// With the numbers that a bill left out, where the book knows them.
    ProviderEvent event;
    std::string_view kind;
    MerchantId owner;
    std::shared_ptr<const Rule> rule;
    /// Stands in the order number, to tell apart vouchers of one kind about one number.
    std::string variety;
};

Booking bookingOf(const ChannelName& channel, ProviderEvent event, Rows& rows);

/// A notice moves no money, and puts the event before staff. With `waitsAs`, it keeps the event until its payment comes
/// and it can become a voucher of that kind.
Booking asNotice(const ChannelName& channel, const ProviderEvent& event, std::string_view code, Message detail,
                 std::string_view waitsAs = {});

/// Enough of a digest to tell texts apart in a Booking::variety.
std::string varietyOf(const std::string& text);

} // namespace counterfoil::rules
