#pragma once

#include "core/values/time.h"
#include "core/web/call.h"

#include <vector>

namespace counterfoil::channels {

/// The answer of a receiver that wants no more.
inline constexpr int webhookGoneStatus = 410;

/// A Standard Webhook, signed now with each secret. `id` stays the same each time that one message is sent.
outbound::Call webhookCall(std::string url, const std::vector<std::string>& secrets, const std::string& id,
                           std::string body);

/// The time that a failure's Retry-After names, in seconds or as a date, but at most a day from now.
std::optional<Instant> retryAfterIn(const outbound::Answer& answer);

} // namespace counterfoil::channels
