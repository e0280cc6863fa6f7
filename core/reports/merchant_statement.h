#pragma once

#include "core/model/merchant.h"
#include "core/store/ledger/head.h"
#include "core/values/filter.h"

namespace counterfoil::reports {

/// What a day did to the sum of a merchant's accounts. What leaves it is negative.
struct StatementLine {
    MerchantCode merchant;
    Date date;
    Currency currency;
    std::int64_t vouchers = 0;
    WideSum opening = 0;
    WideSum payments = 0;
    WideSum refunds = 0;
    WideSum fees = 0;
    WideSum payouts = 0;
    WideSum other = 0;
    /// The parts of payments and of refunds that came from other merchants or, if negative, went to them.
    WideSum shares = 0;
    WideSum sharesReturned = 0;
    /// In `balance`, at the end of the day.
    WideSum held = 0;

    WideSum closing() const { return opening + payments + refunds + fees + payouts + other; }
};

/// By merchant, currency and day. A currency that was quiet within the dates has one line, with no vouchers.
std::vector<StatementLine> statementLinesOf(store::Snapshot& snapshot, const std::vector<Merchant>& merchants,
                                            const Filter& dates);

} // namespace counterfoil::reports
