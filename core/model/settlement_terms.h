#pragma once

#include "core/model/states.h"
#include "core/values/money.h"
#include "core/values/time.h"

namespace counterfoil {

enum class SettlePeriod { Manual, Daily, Weekly, Monthly };
template <>
inline constexpr auto storedWords<SettlePeriod> = wordList("manual", "daily", "weekly", "monthly");

/// Throws the Failure `invalid_request`, listing the periods.
SettlePeriod parseSettlePeriod(const std::string& word);

/// The first day of the period that holds this day, and of the one after. A week starts on Monday.
Date periodStart(SettlePeriod period, Date day);
Date nextPeriodStart(SettlePeriod period, Date day);

/// When the platform asks for a merchant's payout itself, and for how much.
struct SettlementTerms {
    SettlePeriod period = SettlePeriod::Manual;
    /// A smaller payout is not asked for.
    Money minimum;
    /// The reserve that stays behind.
    Money keep;

    /// Zero if there is to be none.
    Money payoutFrom(Money mayBePaidOut) const;
    friend bool operator==(const SettlementTerms&, const SettlementTerms&) = default;
};

} // namespace counterfoil
