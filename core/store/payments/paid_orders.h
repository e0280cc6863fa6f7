#pragma once

// When orders were paid. That is the provider's time, which may be days before the payment's voucher was posted.
// An order with nothing due has no provider, and is paid as it is posted.

#include "core/store/ledger/summaries.h"
#include "core/store/payments/tracked.h"

#include <unordered_map>

namespace counterfoil::store {

/// Those that are not paid are left out.
std::unordered_map<Seq, Instant> timesOfPayment(Connection& db, const std::vector<Tracked>& orders);

/// The part of the search index that has the orders which these vouchers paid.
void indexPaidOrders(Connection& db, Stretch stretch, Script& script);

/// The orders that were paid on the filter's days of payment.
struct PaidOrders {
    /// That the voucher v is one of them.
    Sql condition;
    /// It holds them all.
    Stretch stretch;
};

/// Empty if the filter does not ask. Call it in a snapshot.
std::optional<PaidOrders> paidOrdersOf(Connection& db, const Filter& filter);

} // namespace counterfoil::store
