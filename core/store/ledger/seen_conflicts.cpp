#include "core/store/ledger/seen_conflicts.h"

namespace counterfoil::store {
namespace {

/// That c is a mark of the attempt a, and still holds.
constexpr SqlText marksAttempt = "c.attempt_id = a.id AND (c.count = a.count OR a.request <> '')";

} // namespace

void saveSighting(Connection& db, const Attempt& conflict, const Sighting& sighting) {
    db.execute(Sql("REPLACE INTO seen_conflicts VALUES ?",
                   std::tie(conflict.id, conflict.count, sighting.by, sighting.at, sighting.note)));
}

std::map<std::int64_t, Sighting> sightingsOf(Connection& db, const std::vector<Attempt>& attempts) {
    std::vector<std::int64_t> conflicts;
    for (const Attempt& attempt : attempts) {
        if (attempt.outcome == outcome::conflict) {
            conflicts.push_back(attempt.id);
        }
    }
    std::map<std::int64_t, Sighting> sightings;
    const Sql select("SELECT a.id, c.seen_by, c.seen_at, c.note FROM seen_conflicts c STRAIGHT_JOIN attempts a ON ? "
                     "WHERE c.attempt_id IN ",
                     Sql(marksAttempt));
    forEachMatch(db, select, conflicts, [&](Result& row) {
        Sighting& sighting = sightings[row.take<std::int64_t>()];
        row.read(sighting.by, sighting.at, sighting.note);
    });
    return sightings;
}

Sql isUnseen() {
    return Sql("(SELECT 1 FROM seen_conflicts c WHERE ?) IS NULL", Sql(marksAttempt));
}

} // namespace counterfoil::store
