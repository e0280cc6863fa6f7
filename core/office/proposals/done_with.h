#pragma once

#include "core/office/proposals/proposal_type.h"

namespace counterfoil::office {

/// For a plan that posts one voucher.
inline Done doneWith(const Voucher& voucher) {
    return {{{"seq", voucher.seq.value},
             {"voucher_no", voucher.number()},
             {"merchant", voucher.merchantCode.value},
             {"order_no", voucher.key.name.value},
             {"kind", voucher.kind},
             {"date", formatDate(voucher.date)},
             {"posted_at", formatInstant(voucher.postedAt)},
             {"currency", voucher.currency.code()},
             {"amount", voucher.amount.minor()},
             {"memo", voucher.memo}}};
}

} // namespace counterfoil::office
