#pragma once

#include "core/store/ledger/day_changes.h"

namespace counterfoil::office {

/// Days in a row that an account or item ended past its limit, with the same figure.
struct DaysPastLimit {
    store::LimitedGauge subject;
    DayLevels::Span span;
};

inline constexpr std::size_t maxDaysPastLimit = 1000;

/// The first so many between these days, by today's overdrafts. A fee or a provider's event can take an account there,
/// and so could a backdated voucher when limits held only for the day of posting. Call it in a snapshot.
std::vector<DaysPastLimit> findDaysPastLimit(store::Connection& db, Date first, Date last);

json::object toJson(const DaysPastLimit& days);

} // namespace counterfoil::office
