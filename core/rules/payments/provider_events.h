#pragma once

#include "core/model/provider.h"
#include "core/rules/engine/request.h"
#include "core/values/problem.h"

namespace counterfoil::rules {

void needsOfEvent(const ProviderEvent& event, Needs& needs);

/// The request that books an event. Its order number is `KIND/CHANNEL/NUMBER`, so however often and by whatever way the
/// event arrives, it is one voucher. If that voucher exists, `rows` has read it by the time that this returns.
Request requestForEvent(const ChannelName& channel, const ProviderEvent& event, Rows& rows);

/// The notice that puts before staff a payment, outside refund or chargeback which could not be booked.
std::optional<Request> noticeOfRefusal(const ChannelName& channel, const ProviderEvent& event, const Problem& refusal,
                                       Rows& rows);
/// The notice about a payment with ProviderEvent::refundedSince.
Request noticeOfUnknownRefunds(const ChannelName& channel, const ProviderEvent& payment, Rows& rows);

/// Pays the order of this number with a payment that was booked without it. Empty unless both are still waiting.
std::optional<Request> requestToPayOrder(const Voucher& payment, const OutTradeNo& number, Rows& rows);

/// Empty if the voucher of an event books it, and else what staff were told in its place.
std::optional<StaffException> whyNotBooked(const Voucher& voucher);

} // namespace counterfoil::rules
