#pragma once

#include "core/imports/entry.h"
#include "core/posting/group.h"
#include "core/store/ledger/stock_counts.h"

namespace counterfoil::imports {

/// Turns counted quantities into adjustments by their difference from the book.
///
/// A count is of the end of its date, if that is past, and else of the book as it was when the file was handed in. So
/// what has moved since is never undone: it is allowed for, or the row is refused.
class StockCounter {
public:
    /// Reads what it needs for these entries, all at once.
    StockCounter(posting::Group& group, const std::vector<Entry>& entries, const ImportOrder& order);

    struct Verdict {
        /// Empty if the count agrees with the book.
        std::optional<rules::Request> request;
        bool agreedBefore = false;
    };
    /// The item must be described already, if it is new. Throws a Failure to refuse the row.
    Verdict judge(const Count& count);
    /// The counts that agreed with the book, and have not before.
    const store::AgreedCounts& agreed() const { return agreed_; }

private:
    bool isOfPastDay(const Count& count) const { return count.date && *count.date < group_.today(); }
    Quantity bookQuantity(const Count& count, const Item& item) const;
    rules::Request adjustment(const Count& count, json::object members) const;

    struct SinceDay {
        std::map<ItemId, Quantity> moved;
        std::set<ItemId> counted;
    };

    posting::Group& group_;
    const ImportOrder& order_;
    store::AgreedCounts agreedBefore_;
    store::AgreedCounts agreed_;
    std::set<ItemId> movedSinceHandedIn_;
    std::map<Date, SinceDay> since_;
};

} // namespace counterfoil::imports
