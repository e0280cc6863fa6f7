#include "core/store/ledger/attempts.h"
#include "core/reports/report.h"
#include "core/rules/engine/kinds.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/seen_conflicts.h"

namespace counterfoil::reports {
namespace {

store::Page<Row> attemptsPage(store::Snapshot& snapshot, const Filter& filter) {
    const auto merchant = store::merchantIn(snapshot.db, filter);
    store::Page<Attempt> page = store::listAttempts(snapshot.db, snapshot.book.zone, merchant, filter);
    const auto sightings = store::sightingsOf(snapshot.db, page.rows);
    return rowsOf(std::move(page), [&](const Attempt& attempt) {
        const auto seen = sightings.find(attempt.id);
        const bool isSeen = seen != sightings.end();
        return Row{attempt.id,
                   attempt.merchantCode.value,
                   attempt.key.name.value,
                   attempt.kind,
                   attempt.outcome,
                   attempt.code,
                   attempt.count,
                   std::string(attempt.currency.code()),
                   Amount(attempt.amount, attempt.currency),
                   attempt.firstAt,
                   attempt.lastAt,
                   cellOf(attempt.caller),
                   cellOf(attempt.detail),
                   isSeen ? seen->second.by : "",
                   isSeen ? Cell(seen->second.at) : Cell(),
                   isSeen ? seen->second.note : ""};
    });
}

std::optional<store::Page<store::Subtotal>> attemptsTotals(store::Snapshot& snapshot, const Filter& filter) {
    return store::totalAttempts(snapshot.db, snapshot.book.zone, store::merchantIn(snapshot.db, filter), filter);
}

} // namespace

extern const Report attemptsReport{
    "attempts",
    "Duplicate attempts",
    Permission::Read,
    {"from", "to", "merchant", "order_no", "kind", "state", "sku", "descending"},
    {column::sortable(column::identifying(column::serial("id"))), column::merchant("merchant"),
     column::voucherKey("order_no"), column::word("kind"), column::toned("outcome"), column::toned("code"),
     column::integer("count"), column::id("currency"), column::totalled(column::amount("amount")),
     column::instant("first_at"), column::instant("last_at"), column::user("caller"), column::text("detail"),
     column::user("seen_by"), column::instant("seen_at"), column::text("note")},
    attemptsPage,
    {outcome::replayed, outcome::conflict, outcome::refused, store::unseenConflicts},
    rules::kindNames(),
    Summaries::AsTheyAre,
    attemptsTotals};

} // namespace counterfoil::reports
