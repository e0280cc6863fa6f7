#pragma once

#include "core/model/reconciliation.h"
#include "core/store/engine/connection.h"

#include <set>

// Which movements the bills have listed. `billed` has the last word on each, and `bill_rows` what each bill said.
namespace counterfoil::store {

/// Call it once the bill's findings are saved: what it leaves out is remembered too.
void saveBilled(Connection& db, const BillRecord& bill, const std::vector<BilledItem>& items);
/// Those of the items that a bill of other days has listed.
std::set<std::string> billedOutside(Connection& db, const ChannelName& channel, DaySpan days,
                                    const std::vector<std::string>& items);

/// A bill from before `bill_rows` has none there. It is given its findings, and the matched rows of its days.
void recallRows(Connection& db, const BillRecord& bill);
/// Leaves the bill's movements as the others, oldest first, would have left them.
void withdrawBilled(Connection& db, const BillRecord& bill, const std::vector<BillRecord>& others);

} // namespace counterfoil::store
