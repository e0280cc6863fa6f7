#include "core/imports/tally.h"

#include "core/imports/stock_count.h"
#include "core/posting/queue.h"
#include "core/values/message.h"

namespace counterfoil::imports {
namespace {

void noteNeeds(const Entry& entry, posting::Change& change) {
    for (const Account& account : entry.accounts) {
        change.needs.accounts.push_back(account.key);
    }
    if (entry.item) {
        change.needs.items.push_back(entry.item->key);
    }
    if (entry.count) {
        change.needs.items.push_back({entry.count->key.merchant, entry.count->sku});
        change.bytes += entry.count->memo.size();
    }
    if (entry.request) {
        entry.request->rule->needs(entry.request->key.merchant, change.needs);
        change.keys.push_back(entry.request->key);
        change.bytes += entry.request->raw.size();
    }
}

class EntryPoster {
public:
    EntryPoster(posting::Group& group, const posting::Caller& caller, posting::Try how, StockCounter& counter)
        : group_(group), caller_(caller), how_(how), counter_(counter) {}

    /// An outcome with neither a voucher nor a problem had nothing to post.
    posting::Outcome post(const Entry& entry) {
        const posting::Group::Savepoint before = group_.savepoint();
        for (const Account& account : entry.accounts) {
            group_.openAccount(account);
        }
        if (entry.item) {
            group_.describeItem(entry.item->key, entry.item->description);
        }
        if (!entry.count) {
            return entry.request ? postOrUndo(entry, *entry.request, before) : posting::Outcome();
        }
        StockCounter::Verdict verdict;
        try {
            verdict = counter_.judge(*entry.count);
        } catch (const Failure& refusal) {
            group_.rollBackTo(before);
            return {.problem = refusal.problem()};
        }
        return verdict.request ? postOrUndo(entry, *verdict.request, before)
                               : posting::Outcome{.replayed = verdict.agreedBefore};
    }

private:
    posting::Outcome postOrUndo(const Entry& entry, const rules::Request& request,
                                const posting::Group::Savepoint& before) {
        std::optional<Problem> problem = entry.wholeStockOf ? doubtAboutAdding(*entry.wholeStockOf) : std::nullopt;
        if (!problem) {
            posting::Outcome outcome =
                how_.unchecked ? group_.postUnchecked(request, caller_) : group_.post(request, caller_);
            if (outcome.voucher && entry.readAs && outcome.voucher->currency != entry.readAs) {
                outcome.problem = {Code::CurrencyMismatch,
                                   Message::of("The voucher is in %1; say so in a column \"currency\".",
                                               outcome.voucher->currency.code())};
            }
            if (!outcome.problem) {
                return outcome;
            }
            problem = std::move(outcome.problem);
        }
        group_.rollBackTo(before);
        return group_.refuse(request, caller_, *problem);
    }

    std::optional<Problem> doubtAboutAdding(const ItemKey& key) {
        const Item* item = group_.rows().item(key);
        if (item == nullptr || item->stock.onHand == 0) {
            return std::nullopt;
        }
        return Problem{Code::WrongState,
                       Message::of("Item %1 has %2 on hand already. Import a count as stock-count, or call the column "
                                   "\"quantity\" to add to it.",
                                   quote(key.name.value), item->stock.onHand)};
    }

    posting::Group& group_;
    const posting::Caller& caller_;
    posting::Try how_;
    StockCounter& counter_;
};

} // namespace

std::vector<Entry> takeEntries(ImportFile& file, posting::Change& change) {
    std::vector<Entry> entries;
    const std::size_t mostBytes = posting::QueueLimits().group.bytes;
    for (; !file.atEnd() && change.count < vouchersPerChunk && change.bytes < mostBytes; ++change.count) {
        noteNeeds(entries.emplace_back(file.next()), change);
    }
    return entries;
}

Tally postEntries(posting::Group& group, const std::vector<Entry>& entries, const ImportOrder& order,
                  const posting::Caller& caller, posting::Try how) {
    StockCounter counter(group, entries, order);
    EntryPoster poster(group, caller, how, counter);
    Tally tally;
    for (const Entry& entry : entries) {
        if (!entry.badRows.empty()) {
            tally.badRows.insert(tally.badRows.end(), entry.badRows.begin(), entry.badRows.end());
            tally.fates.emplace_back(Fate::Refused, nullptr);
            continue;
        }
        const auto [voucher, replayed, problem] = poster.post(entry);
        if (problem) {
            for (const std::int64_t line : entry.lines) {
                tally.badRows.push_back({line, entry.orderNo.value, std::string(problem->code.word), problem->detail});
            }
            tally.fates.emplace_back(Fate::Refused, nullptr);
        } else if (replayed) {
            tally.counts.replayed += std::ssize(entry.lines);
            tally.fates.emplace_back(Fate::Replayed, voucher);
        } else {
            (voucher ? tally.counts.posted : tally.counts.skipped) += std::ssize(entry.lines);
            tally.fates.emplace_back(voucher ? Fate::Posted : Fate::Skipped, voucher);
        }
    }
    tally.counts.refused = std::ssize(tally.badRows);
    tally.agreedCounts = counter.agreed();
    return tally;
}

} // namespace counterfoil::imports
