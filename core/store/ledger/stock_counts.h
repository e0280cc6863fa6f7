#pragma once

#include "core/model/voucher.h"
#include "core/store/engine/connection.h"

#include <map>
#include <set>

namespace counterfoil::store {

/// The quantities of counts that found no difference, by the numbers that their vouchers would have had.
using AgreedCounts = std::map<VoucherKey, Quantity>;

AgreedCounts findAgreedCounts(Connection& db, const std::vector<VoucherKey>& keys);
void insertAgreedCounts(Connection& db, const AgreedCounts& counts);

/// Those of the items whose stock on hand a voucher after this one has changed.
std::set<ItemId> itemsMovedAfter(Connection& db, const std::vector<ItemId>& items, Seq seq);
/// Those that a count has corrected which is dated after this day.
std::set<ItemId> itemsCountedAfter(Connection& db, const std::vector<ItemId>& items, Date day);

} // namespace counterfoil::store
