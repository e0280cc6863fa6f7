#pragma once

#include "core/model/day_levels.h"
#include "core/store/engine/connection.h"

namespace counterfoil::store {

/// What the stored vouchers that are dated after `since` did to these gauges. One that they left alone is left out.
std::map<Gauge, DayChanges> dayChangesOf(Connection& db, const std::vector<Gauge>& gauges, Date since);

/// A gauge of an account or item, with what people know it by.
struct LimitedGauge {
    Reading reading;
    /// The lowest that it may go.
    WideSum floor = 0;
    MerchantCode merchant;
    /// The account's name, or the SKU.
    std::string name;
    /// An item has none.
    std::optional<Currency> currency;
};

/// The accounts and items that would be past their limits if, between these days, they had had only their losing days.
/// No others can have been. It trusts the day summaries to be up to date.
std::vector<LimitedGauge> gaugesAtRisk(Connection& db, Date first, Date last);

} // namespace counterfoil::store
