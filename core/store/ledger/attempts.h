#pragma once

#include "core/model/attempt.h"
#include "core/store/engine/script.h"
#include "core/store/engine/subtotals.h"

namespace counterfoil::store {

/// Past this many different conflicts and refusals under one order number, further ones are only counted, by code.
inline constexpr std::size_t maxStoredVariants = 16;
inline constexpr std::chrono::days refusalRetention{90};

/// The variants, other than replays, that are stored under each of these order numbers.
std::vector<std::pair<VoucherKey, std::int64_t>> findVariants(Connection& db, const std::vector<VoucherKey>& keys);

/// Adds to the count of an attempt that is already there.
void saveAttempts(Script& script, const std::vector<Attempt>& attempts);

/// Throws the Failure `not_found`.
Attempt requireAttempt(Connection& db, std::int64_t id);

/// In the order in which each was first made. Uses the filter's dates, order number, kind, SKU, and state: an outcome,
/// or unseenConflicts.
Page<Attempt> listAttempts(Connection& db, const Zone& zone, std::optional<MerchantId> merchant, const Filter& filter);

/// What that list's amounts come to, in parts.
Page<Subtotal> totalAttempts(Connection& db, const Zone& zone, std::optional<MerchantId> merchant,
                             const Filter& filter);

/// Deletes a bounded number of the refusals that were last made over refusalRetention ago; call it until it returns 0.
std::int64_t pruneRefusals(Connection& db, Instant now);

} // namespace counterfoil::store
