#include "core/model/settlement_terms.h"

#include "core/values/filter.h"
#include "core/values/month.h"

namespace counterfoil {

SettlePeriod parseSettlePeriod(const std::string& word) {
    requireOneOf("settle", word, wordsOf<SettlePeriod>());
    return storedAs<SettlePeriod>(word);
}

Date periodStart(SettlePeriod period, Date day) {
    if (period == SettlePeriod::Monthly) {
        return firstDayOf(monthOf(day));
    }
    return period == SettlePeriod::Weekly ? day - (std::chrono::weekday(day) - std::chrono::Monday) : day;
}

Date nextPeriodStart(SettlePeriod period, Date day) {
    if (period == SettlePeriod::Monthly) {
        return lastDayOf(monthOf(day)) + std::chrono::days(1);
    }
    return periodStart(period, day) + std::chrono::days(period == SettlePeriod::Weekly ? 7 : 1);
}

Money SettlementTerms::payoutFrom(Money mayBePaidOut) const {
    const Money beyondReserve = mayBePaidOut - keep;
    return beyondReserve >= minimum ? beyondReserve : Money();
}

} // namespace counterfoil
