#include "core/office/bank/statements.h"

#include "core/bank/overlap.h"
#include "core/model/wire.h"
#include "core/office/bank/book_side.h"
#include "core/office/bank/booking.h"
#include "core/office/payments/reconciliation.h"
#include "core/office/proposals/proposing.h"
#include "core/reports/bank_position.h"
#include "core/store/bank/lines.h"
#include "core/store/bank/matches.h"
#include "core/store/payouts/bank_details.h"
#include "core/store/staff/proposals.h"
#include "core/store/staff/staff_log.h"

#include <algorithm>
#include <unordered_set>

namespace counterfoil::office {
namespace {

constexpr std::size_t mostGapsTold = 10;

/// Runs work(store::Connection&) in a transaction that has the bank's tables to itself, and holds up no posting.
template <class Work>
void withBankLocked(posting::Book& book, Work work) {
    store::Connection db(book.withConnection([](store::Connection& lent) { return lent.address(); }));
    store::beginLongWrite(db);
    store::lockBank(db);
    work(db);
    store::commit(db);
}

/// The stored lines that may be among a statement's.
std::vector<BankLine> linesSharedWith(store::Connection& db, AccountId account, const StatementSpan& span,
                                      const std::vector<StatementSpan>& others) {
    std::vector<BankLine> known = store::bankLinesDated(db, account, span.first, span.last);
    for (const StatementSpan& other : bank::adjoiningSpans(span, others)) {
        const std::vector<BankLineId> listed = store::linesOfSpan(db, other);
        const std::unordered_set<BankLineId> ids(listed.begin(), listed.end());
        const auto isTheirs = [&](const BankLine& line) { return ids.contains(line.id); };
        WideSum moved = 0;
        for (const BankLine& line : known) {
            moved += isTheirs(line) ? line.amount.minor() : 0;
        }
        // Lines that cancel each other leave the balances meeting even where the statements overlap.
        if (moved != 0) {
            std::erase_if(known, isTheirs);
        }
    }
    return known;
}

/// Returns how many lines are new.
std::int64_t storeParts(store::Connection& db, const BankStatement& statement, const bank::StatementFile& file) {
    std::vector<StatementSpan> spans = store::spansOf(db, statement.account);
    std::int64_t added = 0;
    int number = 0;
    for (const bank::StatementPart& part : file.parts) {
        StatementSpan span = part.span;
        span.statement = statement.id;
        span.part = ++number;
        const auto known =
            bank::findKnownLines(part.lines, file.layout, linesSharedWith(db, statement.account, span, spans));
        std::vector<BankLineId> listed;
        std::vector<BankLine> fresh;
        listed.reserve(known.size());
        for (std::size_t at = 0; at < known.size(); ++at) {
            if (known[at]) {
                listed.push_back(*known[at]);
            } else {
                fresh.push_back({part.lines[at], {}, statement.account, file.layout});
            }
        }
        store::insertBankLines(db, fresh);
        std::ranges::transform(fresh, std::back_inserter(listed), &BankLine::id);
        store::insertSpan(db, span, listed);
        spans.push_back(span);
        added += std::ssize(fresh);
    }
    store::storeLineCount(db, statement.id);
    return added;
}

/// Returns the lines that are proven.
std::vector<BankLine> matchOpenLines(posting::Book& book, store::Connection& db, const Actor& actor,
                                     const BankStatement& statement) {
    std::vector<BankLine> lines = store::openLinesOf(db, statement.id);
    if (lines.empty()) {
        return lines;
    }
    std::vector<std::tuple<BankLineState, std::optional<Lead>, Message>> before;
    before.reserve(lines.size());
    for (const BankLine& line : lines) {
        before.emplace_back(line.state, line.lead, line.note);
    }
    const bank::BookSide side = book.read([&](store::Snapshot& snapshot) {
        return bookSideOfLines(snapshot, store::requireBankAccount(snapshot.db, statement.accountName), lines);
    });
    store::insertMatches(db, bank::matchLines(lines, side, actor.name));
    std::vector<const BankLine*> changed;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const bool aboutToBeBooked = actor.role == Role::Operator && lines[at].state == BankLineState::Proven;
        if (!aboutToBeBooked && before[at] != std::tie(lines[at].state, lines[at].lead, lines[at].note)) {
            changed.push_back(&lines[at]);
        }
    }
    store::updateBankLines(db, changed);
    std::erase_if(lines, [](const BankLine& line) { return line.state != BankLineState::Proven; });
    return lines;
}

void describeStanding(store::Snapshot& snapshot, StatementResult& result) {
    result.counts = store::countLines(snapshot.db, result.statement.id);
    if (const auto waiting = store::findWaitingOn(snapshot.db, subjectOf(statementTopic, result.statement.id))) {
        result.proposal = waiting->id;
    }
    const Account account = store::requireBankAccount(snapshot.db, result.statement.accountName);
    const reports::BankPosition position =
        reports::bankPositionOf(snapshot, account, Date::max() - std::chrono::days(1));
    if (position.openingDifference() != 0) {
        result.warnings.push_back(reports::explainOpening(position));
    }
    result.gaps = std::ssize(position.gaps);
    for (const reports::StatementGap& gap :
         std::span(position.gaps).last(std::min(position.gaps.size(), mostGapsTold))) {
        result.warnings.push_back(reports::explainGap(gap, account.currency));
    }
}

/// `find` sets the result's statement, with the bank locked.
template <class Find>
StatementResult matchAndBook(posting::Book& book, const Actor& actor, Find find) {
    StatementResult result;
    std::vector<BankLine> proven;
    withBankLocked(book, [&](store::Connection& db) {
        find(db, result);
        proven = matchOpenLines(book, db, actor, result.statement);
        if (actor.role != Role::Operator && !proven.empty()) {
            proposeWithFile(db, book.info(), actor, bankStatementProposal, {{"id", result.statement.id.value}});
        } else {
            store::lapseProposalOn(db, subjectOf(statementTopic, result.statement.id), actor.name,
                                   Message::of("Its statement was matched anew."));
        }
    });
    if (actor.role == Role::Operator && !proven.empty()) {
        performLong(book, actor, [&](const LongDeed& deed) { bookProvenLines(deed, book, proven); });
    }
    book.read([&](store::Snapshot& snapshot) { describeStanding(snapshot, result); });
    return result;
}

} // namespace

json::object toJson(const StatementResult& result) {
    json::object shown{{"lines", result.counts.lines},
                       {"matched", result.counts.matched()},
                       {"unmatched", result.counts.unmatched},
                       {"proven", result.counts.proven},
                       {"added", result.added},
                       {"passed_over", result.passedOver},
                       {"other_statements", result.otherStatements},
                       {"gaps", result.gaps},
                       {"statement", result.statement.id.value},
                       {"account", result.statement.accountName.value}};
    if (result.proposal) {
        shown["proposal_id"] = result.proposal->value;
    }
    if (!result.warnings.empty()) {
        putMessage(shown, "warning", Message::list(result.warnings, " "));
    }
    return shown;
}

StatementResult importStatement(posting::Book& book, const Actor& actor, const StatementOrder& order,
                                const audit::Progress& progress) {
    actor.require(Permission::Prepare);
    bank::StatementReading reading{
        .zone = book.info().zone, .encoding = order.encoding, .ignoredColumns = order.ignoredColumns};
    const Account account = book.withConnection([&](store::Connection& db) {
        Account found = store::requireBankAccount(db, order.account);
        const auto details = store::findBankDetails(db, found.key);
        reading.number = details ? details->masked : store::statedNumberOf(db, found.id);
        return found;
    });
    reading.currency = account.currency;
    if (progress) {
        reading.onProgress = [&](std::int64_t lines) { progress(lines, 0); };
    }
    const bank::StatementFile file = bank::readStatementFile(order.path, reading);

    constexpr qsizetype longestName = 255;
    return matchAndBook(book, actor, [&](store::Connection& db, StatementResult& result) {
        result.passedOver = file.passedOver;
        result.otherStatements = file.otherStatements;
        if (auto stored = store::findStatement(db, account.id, file.digest)) {
            result.statement = std::move(*stored);
            return;
        }
        result.statement = {.account = account.id,
                            .accountName = account.key.name,
                            .currency = account.currency,
                            .digest = file.digest,
                            .fileName = QString::fromStdString(order.name).left(longestName).toStdString(),
                            .layout = file.layout,
                            .number = bank::maskedAccount(file.number),
                            .actor = actor.name,
                            .at = now()};
        result.statement.id = store::insertStatement(db, result.statement);
        result.added = storeParts(db, result.statement, file);
        const json::object details{
            {"account", account.key.name.value}, {"added", result.added}, {"sha256", toHex(file.digest)}};
        store::appendStaffLog(db, {.at = result.statement.at,
                                   .actor = actor.name,
                                   .action = "statement_imported",
                                   .subject = Message::verbatim(std::to_string(result.statement.id.value)),
                                   .details = json::serialize(details)});
        reading.onProgress(result.added);
    });
}

StatementResult matchStatement(posting::Book& book, const Actor& actor, StatementId id) {
    actor.require(Permission::Prepare);
    return matchAndBook(book, actor, [id](store::Connection& db, StatementResult& result) {
        result.statement = store::requireStatement(db, id);
    });
}

json::object withdrawStatement(const LongDeed& longDeed, StatementId id, const std::string& note) {
    longDeed.actor.require(Permission::Prepare);
    requireText(Message::of("The note"), note);
    requireStorableNote(note);
    store::Connection& db = longDeed.db();
    store::lockBank(db);
    const std::vector<BankLineId> own = store::linesOnlyOn(db, store::requireStatement(db, id));
    const store::Unmatched undone = store::deleteMatches(db, store::requireBankLines(db, own), false);
    store::deleteBankLines(db, own);
    store::deleteStatement(db, id);
    return longDeed.finish(Permission::Prepare, [&](const Deed& deed) {
        deed.requireApproved(Permission::Prepare);
        json::object done{
            {"statement", id.value}, {"lines_removed", own.size()}, {"entries_unmatched", undone.entries}};
        json::object details = done;
        details["note"] = note;
        deed.log("statement_withdrawn", std::to_string(id.value), details);
        store::lapseProposalOn(db, subjectOf(statementTopic, id), deed.actor.name,
                               Message::of("Its statement was withdrawn."));
        return done;
    });
}

} // namespace counterfoil::office
