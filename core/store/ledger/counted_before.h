#pragma once

#include "core/store/ledger/summaries.h"

namespace counterfoil::store {

/// Takes out of volumesOf the amounts of vouchers that only repeat an earlier one's money, as after a restore. For one
/// merchant they stay where the earlier voucher was the platform's.
void leaveOutCountedBefore(Connection& db, std::optional<MerchantId> merchant, std::vector<Volume>& volumes);

} // namespace counterfoil::store
