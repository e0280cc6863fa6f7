#pragma once

#include "core/reconcile/bill.h"

// Some movements share the number that they are matched by. Each is given its turn, so that a row and the voucher that
// it stands for have one item. `booked` must hold all that share a number, or none.
namespace counterfoil::reconcile {

/// A trade's chargebacks, whichever side has their own numbers.
void pairChargebacks(Bill& bill, std::vector<BookedTransaction>& booked);
/// Refunds of different trades, for a provider that wants a refund's number to be unique only within its trade.
void pairRefundsByTrade(Bill& bill, std::vector<BookedTransaction>& booked);

} // namespace counterfoil::reconcile
