#include "core/store/ledger/attempts.h"
#include "core/reports/report.h"
#include "core/rules/engine/kinds.h"
#include "core/store/ledger/merchants.h"

namespace counterfoil::reports {
namespace {

store::Page<Row> attemptsPage(store::Snapshot& snapshot, const Filter& filter) {
    const auto merchant = store::merchantIn(snapshot.db, filter);
    return rowsOf(store::listAttempts(snapshot.db, snapshot.book.zone, merchant, filter), [](const Attempt& attempt) {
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
                   cellOf(attempt.detail)};
    });
}

} // namespace

extern const Report attemptsReport{"attempts",
                                   "Duplicate attempts",
                                   Permission::Read,
                                   {"from", "to", "merchant", "order_no", "kind", "state", "sku", "descending"},
                                   {column::sortable(column::identifying(column::serial("id"))),
                                    column::merchant("merchant"), column::voucherKey("order_no"), column::word("kind"),
                                    column::toned("outcome"), column::toned("code"), column::integer("count"),
                                    column::id("currency"), column::amount("amount"), column::instant("first_at"),
                                    column::instant("last_at"), column::user("caller"), column::text("detail")},
                                   attemptsPage,
                                   {outcome::replayed, outcome::conflict, outcome::refused},
                                   rules::kindNames()};

} // namespace counterfoil::reports
