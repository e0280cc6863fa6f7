#pragma once

#include "core/store/ledger/entries.h"

namespace counterfoil::store {

/// By date, and within a day in the order of posting. Uses the filter's dates. Call it in a snapshot.
Page<Entry> listEntriesByDate(Connection& db, AccountId account, const Filter& filter);

} // namespace counterfoil::store
