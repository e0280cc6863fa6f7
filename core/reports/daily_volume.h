#pragma once

#include "core/store/ledger/summaries.h"

namespace counterfoil::reports {

/// Each day's vouchers, and the money that they moved. Money counts once, with the voucher that first moves it.
std::vector<store::Volume> dailyVolumes(store::Snapshot& snapshot, const Filter& filter);

} // namespace counterfoil::reports
