#pragma once

#include "core/model/account.h"
#include "core/store/ledger/head.h"

#include <map>

namespace counterfoil::reports {

/// What the platform holds and owes in one currency, by the book. All figures are positive the usual way round.
struct Coverage {
    /// The platform's assets, and its liabilities.
    std::vector<std::pair<Account, WideSum>> held;
    std::vector<std::pair<Account, WideSum>> owed;
    /// To the merchants whose accounts together are in credit.
    WideSum owedToMerchants = 0;
    /// By the others. It is no money in hand, so it covers nothing.
    WideSum owedByMerchants = 0;

    WideSum holds() const;
    WideSum owes() const;
};

/// At the end of a day, or else now. The book's currency is always there.
std::map<Currency, Coverage> coverageOf(store::Snapshot& snapshot, std::optional<Date> day = {});

} // namespace counterfoil::reports
