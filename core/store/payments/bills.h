#pragma once

#include "core/model/reconciliation.h"
#include "core/store/engine/page.h"

namespace counterfoil::store {

/// A bill that is stored already keeps its id, actor and time, and takes the new counts.
BillId saveBill(Connection& db, const BillRecord& bill);
/// Uses the filter's channel, dates and state, which is `pending` while fees wait and else `done`.
Page<BillRecord> listBills(Connection& db, const Filter& filter);
/// Throws the Failure `not_found`.
BillRecord readBill(Connection& db, BillId id);
/// The same, but locks it.
BillRecord requireBill(Connection& db, BillId id);
/// The same, but locks all of its channel's bills, since what one of them counts for depends on the others.
BillRecord requireBillAndLockOthers(Connection& db, BillId id);
/// The channel's other bills that may have some of its rows, oldest first.
std::vector<BillRecord> billsBeside(Connection& db, const BillRecord& bill);
/// Those of the channel that may state fees for these days, which are in order.
std::vector<BillRecord> billsWithFeesWaiting(Connection& db, const ChannelName& channel, const std::vector<Date>& days);
/// With its rows and stated fees.
void deleteBill(Connection& db, BillId id);

} // namespace counterfoil::store
