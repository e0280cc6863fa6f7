#pragma once

#include "core/model/reconciliation.h"
#include "core/office/engine/deed.h"

#include <map>

namespace counterfoil::office {

/// Days whose approved fees may have changed, and what each comes to now.
using FeesByDay = std::map<Date, Money>;

/// The maker of a voucher that rests on a bill: whoever proposed it or, where the operator acts, brought the bill.
const std::string& makerFromBill(const Deed& deed, const BillRecord& bill);

/// Works out what approving the bill's fees would post, and stores it.
void updateFeesWaiting(store::Connection& db, BillRecord& bill, Currency currency);

/// Takes the fees that a bill states as true, posts what its days' fees have grown by, and returns the sum.
Money approveFees(const LongDeed& longDeed, BillId id);
/// Leaves the approved fees as the others alone would have. The result must be accrued in the same transaction.
FeesByDay withdrawFees(store::Connection& db, const BillRecord& bill, const std::vector<BillRecord>& others,
                       Currency currency);
/// Posts what the days' fees differ by from their vouchers, and returns the sum.
Money accrueFees(const Deed& deed, const BillRecord& bill, const FeesByDay& fees);

} // namespace counterfoil::office
