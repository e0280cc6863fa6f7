#pragma once

#include "core/model/holding.h"
#include "core/store/engine/script.h"

namespace counterfoil::store {

Holding holdingOf(Connection& db, MerchantId merchant, Currency currency);
Holdings allHoldings(Connection& db);
void addToHoldings(Script& script, const Holdings& gains);

/// In the currency of each one's `balance`, which is the book's. The platform is no merchant here.
std::map<MerchantId, Funds> fundsOf(Connection& db, const std::vector<MerchantId>& merchants);

} // namespace counterfoil::store
