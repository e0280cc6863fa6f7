#include "core/model/bank.h"

#include "core/model/kinds.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace counterfoil {

void matchTogether(std::span<BankLine* const> lines, std::span<const BankEntry* const> entries, const std::string& by,
                   std::vector<MatchedEntry>& matched) {
    const BankLine& first = *lines.front();
    Date cleared = first.date;
    for (const BankLine* line : lines) {
        cleared = std::max(cleared, line->date);
    }
    for (const BankEntry* entry : entries) {
        cleared = std::max(cleared, entry->date);
    }
    for (BankLine* line : lines) {
        line->state = BankLineState::Matched;
        line->match = first.id;
        line->cleared = cleared;
        line->matchedBy = by;
        line->note = {};
    }
    for (const BankEntry* entry : entries) {
        matched.push_back({first.account, entry->seq, entry->line, first.id, cleared});
    }
}

void dropCorrected(std::vector<BankEntry>& entries) {
    std::unordered_map<Seq, WideSum> moved;
    for (const BankEntry& entry : entries) {
        moved[entry.seq] += entry.amount.minor();
    }
    std::unordered_set<Seq> dropped;
    for (const BankEntry& entry : entries) {
        if (entry.kind == kinds::correction && entry.ref && moved.contains(*entry.ref) &&
            moved[*entry.ref] + moved[entry.seq] == 0) {
            dropped.insert({entry.seq, *entry.ref});
        }
    }
    std::erase_if(entries, [&](const BankEntry& entry) { return dropped.contains(entry.seq); });
}

} // namespace counterfoil
