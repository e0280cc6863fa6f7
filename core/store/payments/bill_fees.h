#pragma once

#include "core/model/reconciliation.h"
#include "core/store/engine/connection.h"

// Providers' fees, with five decimals. A bill states them, and they count once approved.
namespace counterfoil::store {

void saveStatedFees(Connection& db, const BillRecord& bill, const std::vector<BilledItem>& items);
std::int64_t statedFees(Connection& db, const BillRecord& bill);
/// What approving the bill's fees would add. Empty if it would change nothing.
std::optional<std::int64_t> unapprovedFees(Connection& db, const BillRecord& bill);
void saveFeesWaiting(Connection& db, const BillRecord& bill);
/// Among the bills that start on this day or before.
std::int64_t countBillsWithFeesWaiting(Connection& db, Date upTo);

/// Returns the days on which these fees count. An item keeps the day that it first had, so that it counts on one only.
std::vector<Date> approveStatedFees(Connection& db, const BillRecord& bill);
/// Each of its fees that is in force gives way to that of the newest of the others with none waiting, or to none.
/// Returns the days whose fees may have changed.
std::vector<Date> withdrawStatedFees(Connection& db, const BillRecord& bill, const std::vector<BillRecord>& others);
std::int64_t approvedFees(Connection& db, const ChannelName& channel, Date day);
/// Whether a bill of the channel, approved or not, charges a fee for a chargeback of this trade.
bool billChargesForChargeback(Connection& db, const ChannelName& channel, const TradeNo& trade);

} // namespace counterfoil::store
