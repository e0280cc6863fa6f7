#pragma once

#include "core/model/reconciliation.h"
#include "core/store/engine/page.h"

// Where bills and the book disagree. A finding is what one bill said; a difference is the last word, which staff act
// on.
namespace counterfoil::store {

/// Before a bill is read again.
void forgetFindings(Connection& db, BillId bill);
void saveFindings(Connection& db, const std::vector<Difference>& found);
/// One that staff have accepted stays so, unless it is now another outcome or amount.
void saveDifferences(Connection& db, const std::vector<Difference>& found);
/// Ends the open differences whose row has since matched, or whose transaction has turned up on a bill.
void clearDifferences(Connection& db, const ChannelName& channel, Instant now);
/// Deletes the bill's open differences that no bill finds any more, as when it is read again for fewer days.
void dropUnfoundDifferences(Connection& db, const BillRecord& bill);

/// Gives the bill's differences back to the newest other bill that found them, opens again those that it had cleared,
/// and deletes the rest, but for those that were booked. Returns how many it deleted.
std::int64_t withdrawDifferences(Connection& db, const BillRecord& bill);
/// Those among the bill's movements that were booked from a withdrawn bill, and that no bill lists.
std::vector<Difference> bookedWithoutBill(Connection& db, const BillRecord& bill);

/// Uses the filter's channel, dates, state, kind as outcome, and search as any of the three numbers.
Page<Difference> listDifferences(Connection& db, const Filter& filter);
std::int64_t countOpenDifferences(Connection& db, const Filter& filter);
/// Locks it. Throws the Failure `not_found`.
Difference requireDifference(Connection& db, DifferenceId id);
/// Stores its state, voucher, note, and who resolved it when.
void updateDifference(Connection& db, const Difference& difference);

} // namespace counterfoil::store
