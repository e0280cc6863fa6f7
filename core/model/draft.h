#pragma once

#include "core/model/json.h"
#include "core/model/posting.h"
#include "core/values/time.h"

namespace counterfoil {

using DraftId = Strong<struct DraftIdTag, std::int64_t>;

/// A draft is pending until it takes one of the other states, for good.
namespace draft_state {
inline constexpr std::string_view pending = "pending";
inline constexpr std::string_view posted = "posted";
inline constexpr std::string_view rejected = "rejected";
inline constexpr std::string_view withdrawn = "withdrawn";
} // namespace draft_state

/// A staff voucher's request, stored until a second person posts it.
struct Draft {
    DraftId id;
    std::string state{draft_state::pending};
    VoucherKey key;
    MerchantCode merchantCode;
    std::string kind;
    Currency currency;
    Money amount;
    std::string memo;
    /// Those of the request, less its order number, kind and approver.
    json::object members;
    /// What it would have done when it was made. The balances and versions in it go stale; the changes do not.
    Posting posting;
    std::string maker;
    Instant madeAt;

    std::string decider;
    std::optional<Instant> decidedAt;
    /// Why it was rejected.
    std::string reason;
    /// The voucher that it became.
    std::optional<Seq> seq;
};

} // namespace counterfoil
