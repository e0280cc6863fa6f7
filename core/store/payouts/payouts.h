#pragma once

#include "core/model/book.h"
#include "core/model/payout_run.h"
#include "core/store/engine/page.h"

namespace counterfoil::store {

/// All that are `requested`, in a run or not, in seq order.
std::vector<BankPayout> waitingPayouts(Connection& db, const BookInfo& book);
/// In seq order. A seq that is not a payout's is left out.
std::vector<BankPayout> findPayouts(Connection& db, const BookInfo& book, const std::vector<Seq>& seqs);
/// In seq order, whatever their state.
std::vector<BankPayout> payoutsOfRun(Connection& db, const BookInfo& book, RunId run);
/// The same a page at a time. Uses Filter::state.
Page<BankPayout> listPayoutsOfRun(Connection& db, const BookInfo& book, RunId run, const Filter& filter);

/// The payouts with these references, in any state. One that waits is found even in no run, since a restore may have
/// forgotten the run that paid it.
std::vector<BankPayout> findPayoutsByReference(Connection& db, const BookInfo& book,
                                               const std::vector<std::string>& references);
/// Keeps them findable by reference once they no longer wait.
void rememberReferences(Connection& db, const std::vector<BankPayout>& payouts);

} // namespace counterfoil::store
