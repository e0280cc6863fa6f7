#pragma once

#include "core/model/draft.h"
#include "core/store/engine/page.h"

namespace counterfoil::store {

/// Throws the Failure `not_found`.
Draft requireDraft(Connection& db, DraftId id);
/// In the order in which they were made. Uses the filter's state, and its dates for the day of making.
Page<Draft> listDrafts(Connection& db, const Zone& zone, std::optional<MerchantId> merchant, const Filter& filter);
std::int64_t countPendingDrafts(Connection& db);

/// These need the head lock.
DraftId insertDraft(Connection& db, const Draft& draft);
void saveDecision(Connection& db, const Draft& draft);

} // namespace counterfoil::store
