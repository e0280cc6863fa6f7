#pragma once

#include "core/audit/replay.h"
#include "core/store/ledger/head.h"

#include <functional>

namespace counterfoil::audit {

/// Told how many vouchers are done, of how many. It may throw to cancel.
using Progress = std::function<void(std::int64_t done, std::int64_t total)>;

/// Recomputes the chain, rebuilds every balance, stock level and standing from the journal, and compares all the
/// tables that repeat them, and the settings. Returns the last voucher, or throws a Fault for the first bad one.
/// Memory grows with the accounts and items, and hardly with the vouchers.
Checkpoint verifyBook(store::Snapshot& snapshot, const std::vector<Checkpoint>& checkpoints = {},
                      const Progress& progress = {});

} // namespace counterfoil::audit
