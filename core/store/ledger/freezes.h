#pragma once

#include "core/model/freeze.h"
#include "core/store/payments/tracked.h"

#include <map>

namespace counterfoil::store {

/// Why no trade may be opened for each of these orders that is still open, and whose merchant, account or funding is
/// frozen.
std::map<Seq, Problem> freezesOnOrders(Connection& db, const std::vector<Tracked>& orders);

} // namespace counterfoil::store
