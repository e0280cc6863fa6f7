#include "core/office/ledger/conflicts.h"

#include "core/input/members.h"
#include "core/store/ledger/attempts.h"
#include "core/values/message.h"

namespace counterfoil::office {

store::Sighting markConflictSeen(const Deed& deed, std::int64_t attempt, const std::string& note) {
    deed.actor.require(Permission::Prepare);
    const Attempt conflict = store::requireAttempt(deed.db(), attempt);
    if (conflict.outcome != outcome::conflict) {
        throw Failure(Code::WrongState, Message::of("Attempt %1 is not a conflict.", attempt));
    }
    if (const auto earlier = store::sightingsOf(deed.db(), {conflict}); !earlier.empty()) {
        return earlier.at(attempt);
    }
    store::Sighting sighting{deed.actor.name, deed.group.now(),
                             input::Field(json::value(note), "/note").text(rules::maxMemoBytes)};
    store::saveSighting(deed.db(), conflict, sighting);
    deed.log("conflict_seen", conflict.key.name.value, {{"id", attempt}, {"note", note}});
    return sighting;
}

json::object toJson(const store::Sighting& sighting) {
    return {{"seen_by", sighting.by}, {"seen_at", formatInstant(sighting.at)}, {"note", sighting.note}};
}

} // namespace counterfoil::office
