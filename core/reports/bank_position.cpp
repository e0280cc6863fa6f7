#include "core/reports/bank_position.h"

#include "core/model/kinds.h"
#include "core/store/bank/lines.h"
#include "core/store/bank/matches.h"
#include "core/store/bank/statements.h"
#include "core/store/ledger/entries.h"

#include <algorithm>

namespace counterfoil::reports {
namespace {

constexpr std::chrono::days oneDay{1};
/// Longer than the longest public holiday.
constexpr std::chrono::days longestQuiet{10};

/// Statements that overlap or share a day. At each end it has what their balances exceed the sum of all lines by,
/// which changes only where lines are missing. Where several begin or end on that day, there is a figure for each.
struct JoinedSpans {
    Date first;
    Date last;
    std::vector<WideSum> atStart;
    std::vector<WideSum> atEnd;
};

std::vector<JoinedSpans> stretchesOf(const StatementRun& run) {
    std::vector<JoinedSpans> stretches;
    for (const StatementSpan& span : run.spans()) {
        if (!span.balances) {
            continue;
        }
        if (stretches.empty() || span.first > stretches.back().last) {
            stretches.push_back({span.first, span.last});
        }
        JoinedSpans& stretch = stretches.back();
        if (span.first == stretch.first) {
            stretch.atStart.push_back(span.balances->opening.minor() - run.movedBy(span.first - oneDay));
        }
        if (span.last > stretch.last) {
            stretch.last = span.last;
            stretch.atEnd.clear();
        }
        if (span.last == stretch.last) {
            stretch.atEnd.push_back(span.balances->closing.minor() - run.movedBy(span.last));
        }
    }
    return stretches;
}

bool isAmongFigures(const std::vector<WideSum>& figures, WideSum figure) {
    return std::ranges::find(figures, figure) != figures.end();
}

/// The opening balance may have been entered late, as an opening balance or as one voucher for just the difference.
void takeOpeningEntries(BankPosition& position, const std::vector<BankEntry>& unmatched) {
    const auto isUnmatched = [&](const BankEntry& entry) {
        return std::ranges::binary_search(unmatched, entry.seq, {}, &BankEntry::seq);
    };
    std::erase_if(position.entries, [&](const BankEntry& entry) {
        const bool opens = entry.kind == kinds::opening && isUnmatched(entry);
        position.bookOpening += opens ? entry.amount.minor() : 0;
        return opens;
    });
    const auto late = std::ranges::find_if(position.entries, [&](const BankEntry& entry) {
        return position.bankIsStated && entry.kind == kinds::manual &&
               entry.amount.minor() == position.openingDifference() && isUnmatched(entry);
    });
    if (late != position.entries.end()) {
        position.bookOpening += late->amount.minor();
        position.entries.erase(late);
    }
}

} // namespace

StatementRun::StatementRun(store::Connection& db, AccountId account)
    : spans_(store::spansOf(db, account)), movedBy_(store::bankMovementByDay(db, account)) {
    WideSum moved = 0;
    for (auto& [day, sum] : movedBy_) {
        moved += sum;
        sum = moved;
    }
    findGaps();
    findDaysLeftOut();
    std::ranges::stable_sort(gaps_, {}, &StatementGap::before);
}

WideSum StatementRun::movedBy(Date day) const {
    const auto later = movedBy_.upper_bound(day);
    return later == movedBy_.begin() ? 0 : std::prev(later)->second;
}

void StatementRun::findGaps() {
    WideSum offset = 0;
    Date reached;
    for (const JoinedSpans& stretch : stretchesOf(*this)) {
        const auto whole = std::ranges::find_first_of(stretch.atStart, stretch.atEnd);
        const WideSum start = whole == stretch.atStart.end() ? stretch.atStart.front() : *whole;
        if (!opening_) {
            opening_ = offset = start;
        } else if (!isAmongFigures(stretch.atStart, offset)) {
            gaps_.push_back({reached, stretch.first, start - offset});
            offset = start;
        }
        if (!isAmongFigures(stretch.atEnd, offset)) {
            gaps_.push_back({stretch.first, stretch.last, stretch.atEnd.back() - offset});
            offset = stretch.atEnd.back();
        }
        reached = stretch.last;
    }
}

void StatementRun::findDaysLeftOut() {
    const StatementSpan* furthest = nullptr;
    for (const StatementSpan& span : spans_) {
        if (furthest != nullptr && span.first - last_ > longestQuiet && !(span.balances && furthest->balances)) {
            gaps_.push_back({last_, span.first});
        }
        if (span.last >= last_) {
            last_ = span.last;
            furthest = &span;
        }
    }
}

WideSum BankPosition::adjustedBook() const {
    WideSum sum = book + openingDifference();
    for (const BankLine& line : lines) {
        sum += line.amount.minor();
    }
    for (const StatementGap& gap : gaps) {
        sum += gap.amount.value_or(0);
    }
    return sum;
}

WideSum BankPosition::adjustedBank() const {
    WideSum sum = bank;
    for (const BankEntry& entry : entries) {
        sum += entry.amount.minor();
    }
    return sum;
}

BankPosition bankPositionOf(store::Snapshot& snapshot, const Account& account, Date day) {
    store::Connection& db = snapshot.db;
    const store::Turnover turnover = store::turnoverOf(db, {account.id}, {.to = day})[account.id];
    BankPosition position{account, day, turnover.debit - turnover.credit};
    const StatementRun run(db, account.id);
    if (run.empty() || day < run.firstDay()) {
        return position;
    }
    position.statedUpTo = std::min(day, run.lastDay());
    position.firstDay = run.firstDay();
    position.lines = store::outstandingLines(db, account.id, day);
    position.entries = store::outstandingEntries(db, account.id, run.firstDay(), day);
    dropCorrected(position.entries);
    position.bankIsStated = run.opening().has_value();
    position.bankOpening = run.opening().value_or(0);
    position.bookOpening = store::unmatchedSumBefore(db, account.id, run.firstDay());

    std::vector<Seq> mayOpen;
    for (const BankEntry& entry : position.entries) {
        if (entry.kind == kinds::opening || entry.kind == kinds::manual) {
            mayOpen.push_back(entry.seq);
        }
    }
    std::vector<BankEntry> unmatched = store::openEntriesOf(db, account.id, mayOpen);
    std::ranges::sort(unmatched, {}, &BankEntry::seq);
    takeOpeningEntries(position, unmatched);

    position.bankOpening = run.opening().value_or(position.bookOpening);
    position.bank = position.bankOpening + run.movedBy(day);
    for (const StatementGap& gap : run.gaps()) {
        if (gap.before <= day) {
            position.gaps.push_back(gap);
            position.bank += gap.amount.value_or(0);
        }
    }
    return position;
}

Message explainOpening(const BankPosition& position) {
    const Currency currency = position.account.currency;
    if (position.openingDifference() == 0) {
        return {};
    }
    return Message::of("The first statement opens on %1 with %2, and the book with %3. Enter the account's opening "
                       "balance, or bring the statements from before.",
                       position.firstDay, Amount(position.bankOpening, currency),
                       Amount(position.bookOpening, currency));
}

Message explainGap(const StatementGap& gap, Currency currency) {
    return gap.amount
               ? Message::of("Between %1 and %2 the bank's balance changes by %3 that no statement lists. Bring the "
                             "statement of those days.",
                             gap.after, gap.before, Amount(*gap.amount, currency))
               : Message::of("No statement covers the days between %1 and %2.", gap.after, gap.before);
}

} // namespace counterfoil::reports
