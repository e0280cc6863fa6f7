#pragma once

#include "core/model/json.h"
#include "core/model/voucher.h"

namespace counterfoil {

/// A voucher in short, as staff are shown it.
inline json::object showSummary(const Voucher& voucher) {
    return {{"seq", voucher.seq.value},
            {"voucher_no", voucher.number()},
            {"merchant", voucher.merchantCode.value},
            {"order_no", voucher.key.name.value},
            {"kind", voucher.kind},
            {"date", formatDate(voucher.date)},
            {"posted_at", formatInstant(voucher.postedAt)},
            {"currency", voucher.currency.code()},
            {"amount", voucher.amount.minor()},
            {"memo", voucher.memo}};
}

} // namespace counterfoil
