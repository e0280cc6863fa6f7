#pragma once

// Staff mark a conflict as seen. A request with yet other content is another attempt, so it comes up unseen. Past the
// cap on stored variants it only raises a count, and then that undoes the mark.

#include "core/model/attempt.h"
#include "core/store/engine/page.h"

#include <map>

namespace counterfoil::store {

/// As Filter::state, the conflicts that nobody has marked.
inline constexpr std::string_view unseenConflicts = "unseen";

struct Sighting {
    std::string by;
    Instant at;
    std::string note;
};

void saveSighting(Connection& db, const Attempt& conflict, const Sighting& sighting);
/// By the attempt's id. Those that are unseen are left out.
std::map<std::int64_t, Sighting> sightingsOf(Connection& db, const std::vector<Attempt>& attempts);
/// A condition on the attempt a.
Sql isUnseen();

} // namespace counterfoil::store
