#pragma once

#include "core/model/voucher.h"
#include "core/store/ledger/head.h"
#include "core/values/filter.h"

namespace counterfoil::reports {

/// What one voucher did to the sum of its merchant's accounts. What leaves it is negative.
struct ExplainedVoucher {
    Voucher voucher;
    /// The order or other voucher that it is about. The merchant is given if it is another's.
    MerchantCode fromMerchant;
    OrderNo about;
    WideSum shares = 0;
    WideSum fees = 0;
    WideSum change = 0;
    /// In `balance`.
    WideSum heldChange = 0;
    std::optional<Instant> heldUntil;

    WideSum gross() const { return change - shares - fees; }
};

/// In the order of posting, without those that changed none of these figures, so a page may be short.
store::Page<ExplainedVoucher> explainedVouchersOf(store::Connection& db, MerchantId merchant, const Filter& filter);

} // namespace counterfoil::reports
