#pragma once

#include "core/model/voucher.h"
#include "core/store/engine/script.h"

namespace counterfoil::store {

// Together these write new vouchers, with a few statements however many they are.
void insertVouchers(Script& script, const std::vector<Posted>& vouchers);
/// All that follows from their postings.
void applyVouchers(Script& script, const std::vector<Posted>& vouchers);

} // namespace counterfoil::store
