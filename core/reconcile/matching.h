#pragma once

#include "core/model/book.h"
#include "core/reconcile/bill.h"

namespace counterfoil::reconcile {

struct Matching {
    /// Each of the bill's rows is in exactly one of matched, missingInBook and amountDiffers.
    BillCounts counts;
    std::vector<BilledItem> billed;
    std::vector<Difference> differences;
    /// Booked within the bill's days, but not on it. Another day's bill may have them.
    std::vector<Difference> unlisted;
};

/// Whether the two have the number for one order, as far as both say.
bool ofOneOrder(const Transaction& row, const Transaction& booked);

/// `booked` holds the channel's transactions of those days, and any others whose numbers are on the bill.
Matching match(const Bill& bill, DaySpan days, const std::vector<BookedTransaction>& booked, const BookInfo& book);

/// That the book has the transaction on this day, and no bill does.
Difference missingInBill(const Transaction& booked, Seq voucher, Date day);

} // namespace counterfoil::reconcile
