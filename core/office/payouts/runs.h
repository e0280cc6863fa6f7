#pragma once

#include "core/office/engine/deed.h"
#include "core/office/payouts/gathering.h"

namespace counterfoil::office {

/// Throws the Failure `wrong_state` if it has no payout, or a restore has paused payouts.
void requireApprovable(const Gathering& gathering);
/// Fixes what was gathered in this same transaction.
PayoutRun approveRun(const Deed& deed, const Gathering& gathering);

/// Frees its payouts for another run. Refused once its file may have reached the bank.
PayoutRun cancelRun(const Deed& deed, RunId id);

/// Notes that the run's file is being saved, which must be done before anyone gets it. The first time is refused if a
/// payout of the run has been held up since approval. With `savesKnown`, it is refused unless that is how often the
/// file has been saved, so that two people cannot each think that they are the first.
RunSave noteSave(const Deed& deed, const SealingKey& key, RunId id, RunFormat format,
                 std::optional<std::int64_t> savesKnown);

/// Staff have held a restored book against the bank, so runs and schedules go on.
void resumePayouts(const Deed& deed);

} // namespace counterfoil::office
