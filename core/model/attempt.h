#pragma once

#include "core/values/ids.h"
#include "core/values/message.h"
#include "core/values/money.h"
#include "core/values/time.h"

namespace counterfoil {

namespace outcome {
inline constexpr std::string_view replayed = "replayed";
inline constexpr std::string_view conflict = "conflict";
inline constexpr std::string_view refused = "refused";
} // namespace outcome

/// Requests under one order number that posted nothing, and were alike.
struct Attempt {
    std::int64_t id = 0;
    VoucherKey key;
    MerchantCode merchantCode;
    /// Tells apart the attempts under one number; 0 for replays.
    std::int64_t variant = 0;
    std::string outcome;
    /// The problem's code; empty for a replay.
    std::string code;
    std::string kind;
    Currency currency;
    /// The money that one of them would have moved.
    Money amount;
    /// The item that it lost on, if it lost on version or quantity.
    Sku sku;
    /// Empty for a replay, which repeats the voucher's, and past the cap on stored variants.
    std::string request;
    /// The latest problem, as JSON.
    std::string problem;
    /// That problem's detail.
    Message detail;
    /// The latest caller.
    Message caller;
    std::int64_t count = 1;
    Instant firstAt;
    Instant lastAt;
};

} // namespace counterfoil
