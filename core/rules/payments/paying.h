#pragma once

// What it takes to pay an order, whether the money comes from a provider, has waited in suspense, or is all funding.

#include "core/rules/engine/original.h"

namespace counterfoil::rules {

/// Why an order cannot take a payment.
struct Objection {
    PaymentResult result;
    Message detail;
};

/// To the channel, or because an account that would be credited is full. `amount` and `details` are the order's.
std::optional<Objection> objectionToTaking(Rows& rows, MerchantId merchant, Money amount, const Details& details,
                                           const ChannelName& channel);

/// To the funding that an open order holds: it has been frozen, or what would go to others of it is not there now.
std::optional<Objection> objectionToFunding(Rows& rows, MerchantId merchant, const Details& details);

/// Marks the order paid, takes its items and its funding, credits its account and its shares, and charges the fee, all
/// less what the order's standing counts as given back. The caller adds the debit of what was due.
Effects payOrder(const Context& context, Original& order, const ChannelName& channel);

/// The voucher that pays an open order with a payment which came before it. Empty unless `payment` is one, still waits
/// in suspense, and fits.
std::optional<FollowOn> payingFromSuspense(Rows& rows, const Voucher& payment, const VoucherKey& order, Money amount,
                                           const Details& details);

} // namespace counterfoil::rules
