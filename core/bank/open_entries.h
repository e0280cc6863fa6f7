#pragma once

#include "core/model/bank.h"

#include <set>
#include <unordered_map>

namespace counterfoil::bank {

/// The entries that lines can still be matched with. Each finder gives null if there is none.
class OpenEntries {
public:
    /// They must outlive it.
    explicit OpenEntries(const std::vector<BankEntry>& entries);

    /// One of this amount that refers to the payout.
    const BankEntry* ofPayout(Seq payout, Money amount) const;
    /// One of the line's amount that goes by a number which the line has.
    const BankEntry* namedBy(const BankMovement& line);
    /// The payouts that were confirmed together under one of the line's references, if they come to its amount. They
    /// are not found again.
    std::vector<const BankEntry*> confirmedTogether(const BankMovement& line);
    /// The one of the line's amount that is dated nearest to it, within nearDays.
    const BankEntry* nearest(const BankMovement& line) const;
    /// It is not found again.
    void take(const BankEntry& entry);

private:
    using Place = std::tuple<Money, Date, const BankEntry*>;

    bool isOpen(const BankEntry* entry) const { return open_.contains({entry->amount, entry->date, entry}); }

    std::set<Place> open_;
    std::unordered_multimap<Seq, const BankEntry*> byRef_;
    std::unordered_multimap<std::string, const BankEntry*> byNumber_;
    /// By their sum and the bank's reference.
    std::unordered_map<std::string, std::vector<const BankEntry*>> together_;
};

} // namespace counterfoil::bank
