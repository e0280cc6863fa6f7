#pragma once

// What it takes to pay an order, whether the money comes from a provider or has waited in suspense.

#include "core/rules/engine/original.h"

namespace counterfoil::rules {

/// Whether the account can take this much more.
bool canHold(Rows& rows, const AccountKey& account, Money amount);

/// Marks the order paid, takes its items, credits its account and charges the fee, all less what the order's standing
/// counts as given back. The caller adds the debit.
Effects payOrder(const Context& context, Original& order);

/// The voucher that pays an open order with a payment which came before it. Empty unless `payment` is one, still waits
/// in suspense, and fits.
std::optional<FollowOn> payingFromSuspense(Rows& rows, const Voucher& payment, const VoucherKey& order, Money amount,
                                           const AccountKey& account);

} // namespace counterfoil::rules
