#pragma once

#include "core/model/voucher.h"
#include "core/values/month.h"

namespace counterfoil {

/// Of the voucher that closes the month.
VoucherKey closingKeyOf(Month month);
std::optional<Month> monthClosedBy(const Voucher& voucher);

} // namespace counterfoil
