#pragma once

#include "core/model/voucher.h"

namespace counterfoil::reports {

/// What a voucher did about an order's funding, shares and held money, in sentences. Empty if nothing.
Message partsInWords(const Voucher& voucher, const Posting& posting, const Zone& zone);

} // namespace counterfoil::reports
