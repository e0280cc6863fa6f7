#pragma once

#include "core/store/ledger/summaries.h"

namespace counterfoil::store {

/// What flowsThrough keeps apart besides currency, kind and account. The other is the same in all keys.
enum class FlowsBy { Merchant, Day };

/// As flowsOf, for a few accounts. The database adds up the rest, so few rows come however large the book is.
Flows flowsThrough(Snapshot& snapshot, const std::vector<AccountId>& accounts, FlowsBy by, const Filter& dates);

/// The amounts of a kind's vouchers that are in a state, by their dates.
std::map<Date, WideSum> amountsInState(Connection& db, std::string_view kind, LifeState state);

} // namespace counterfoil::store
