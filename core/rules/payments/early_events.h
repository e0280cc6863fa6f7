#pragma once

// A refund or chargeback can be reported before its payment. A notice keeps it until that comes.

#include "core/model/provider.h"
#include "core/rules/engine/rule.h"

namespace counterfoil::rules {

/// The events that wait for this payment, oldest first. One whose exception staff have dismissed waits no longer.
std::vector<ProviderEvent> earlyEvents(Rows& rows, const ChannelName& channel, const ProviderEvent& payment);

/// Resolves the exceptions that were raised while the event, now becoming a voucher of this kind, could not be booked.
void resolveEarlyNotices(Rows& rows, const ChannelName& channel, const ProviderEvent& event, std::string_view kind,
                         Effects& effects);

} // namespace counterfoil::rules
