#pragma once

#include "core/office/engine/deed.h"
#include "core/store/ledger/seen_conflicts.h"

namespace counterfoil::office {

/// Takes the conflict off the overview. One that is seen already keeps its first mark, which is returned.
store::Sighting markConflictSeen(const Deed& deed, std::int64_t attempt, const std::string& note);

json::object toJson(const store::Sighting& sighting);

} // namespace counterfoil::office
