#pragma once

#include "core/model/payout_run.h"
#include "core/store/engine/page.h"

namespace counterfoil::store {

/// Throws the Failure `not_found`.
PayoutRun requireRun(Connection& db, RunId id);
std::vector<PayoutRun> findRuns(Connection& db, const std::vector<RunId>& ids);
/// Without those that were cancelled.
std::vector<PayoutRun> findRunsByReference(Connection& db, const std::vector<std::string>& references);
/// Those with a payout that has no result yet.
std::vector<PayoutRun> openRuns(Connection& db);
/// By id. Uses Filter::account, Filter::state, and Filter::search for an id or reference.
Page<PayoutRun> listRuns(Connection& db, const Filter& filter);
std::optional<RunSave> findSave(Connection& db, RunId run, std::int64_t number);
/// What the runs from this account have yet to take out of it.
WideSum waitingInRuns(Connection& db, const AccountName& account);

// These need the head lock.

/// Each payout must have a payee. One that is in a run already breaks the table's key.
RunId insertRun(Connection& db, const PayoutRun& run, const std::vector<BankPayout>& payouts);
/// Stores its payer and sheet.
void updateRunTerms(Connection& db, const PayoutRun& run);
/// Its payouts are free for another.
void cancelRun(Connection& db, RunId id);
void insertSave(Connection& db, RunId run, const RunSave& save);

/// A restore pauses runs and schedules, if the book has a run, a payee or a waiting payout that may have been paid
/// since.
void pausePayoutsIfPayable(Connection& db);
bool payoutsArePaused(Connection& db);
void resumePayouts(Connection& db);

} // namespace counterfoil::store
