#pragma once

#include "core/model/voucher_summary.h"
#include "core/office/proposals/proposal_type.h"

namespace counterfoil::office {

/// For a plan that posts one voucher.
inline Done doneWith(const Voucher& voucher) {
    return {showSummary(voucher)};
}

} // namespace counterfoil::office
