#pragma once

#include "core/model/reconciliation.h"
#include "core/office/deed.h"

namespace counterfoil::office {

/// A bill is only a file that somebody brought. Throws the Failure `forbidden` if the actor is that person.
void requireSecondPerson(const Actor& actor, const BillRecord& bill);

/// Works out what approving the bill's fees would post, and stores it.
void updateFeesWaiting(store::Connection& db, BillRecord& bill, Currency currency);

/// Takes the fees that a bill states as true, posts what its days' fees have grown by, and returns the sum.
Money approveFees(posting::Book& book, const Actor& actor, BillId id);
/// Posts what its days' fees change by when only the others count, and returns the sum.
Money withdrawFees(const Deed& deed, const BillRecord& bill, const std::vector<BillRecord>& others);

} // namespace counterfoil::office
