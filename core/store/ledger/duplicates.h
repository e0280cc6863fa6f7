#pragma once

#include "core/model/attempt.h"
#include "core/store/engine/script.h"

#include <map>

namespace counterfoil::store {

/// Replays and conflicts: the requests that were stopped because their order number had been posted.
struct Duplicates {
    std::int64_t count = 0;
    /// Those of them with other content.
    std::int64_t conflicts = 0;
    /// What they would have moved.
    WideSum amount = 0;
};

/// Adds new attempts to the day's figures. An attempt's row cannot give them, since its repeats may span days.
void countDuplicates(Script& script, Date today, const std::vector<Attempt>& attempts);

/// For each day from that one on. The counts are of every currency, and the amount is of this one.
std::map<Date, Duplicates> duplicatesSince(Connection& db, Date from, Currency currency);

/// The unseen conflicts that the list of attempts has from then on, each once however often it was sent. Only the
/// newest rowsReadForPage conflicts are looked at.
std::int64_t countConflictsSince(Connection& db, Instant from);

} // namespace counterfoil::store
