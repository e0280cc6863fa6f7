#pragma once

#include "core/model/settlement_terms.h"
#include "core/office/engine/deed.h"

namespace counterfoil::office {

/// What is left out stays as it is.
struct SettlementChange {
    std::optional<SettlePeriod> period;
    std::optional<Money> minimum;
    std::optional<Money> keep;

    bool any() const { return period || minimum || keep; }
};

/// New terms are due at once, unless this period has had its payout.
SettlementTerms setSettlement(const Deed& deed, const MerchantCode& merchant, const SettlementChange& change);

/// Asks for the payouts of some schedules that are due, and moves those on to their next period in the same
/// transaction. Periods that passed unseen are not made up for. Returns whether more may be due.
bool askForDuePayouts(posting::Group& group);

} // namespace counterfoil::office
