#include "core/store/attempts.h"
#include "core/reports/report.h"
#include "core/rules/kinds.h"
#include "core/store/merchants.h"

namespace counterfoil::reports {
namespace {

store::Page<Row> attemptsPage(store::Snapshot& snapshot, const Filter& filter) {
    const auto merchant = store::merchantIn(snapshot.db, filter);
    return rowsOf(store::listAttempts(snapshot.db, snapshot.book.zone, merchant, filter), [](const Attempt& attempt) {
        const std::string detail = attempt.problem.empty() ? "" : stringOf(json::parse(attempt.problem).at("detail"));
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
                   attempt.caller,
                   detail};
    });
}

} // namespace

const Report attemptsReport{"attempts",
                            "Duplicate attempts",
                            {"from", "to", "merchant", "order_no", "kind", "state", "sku", "descending"},
                            {{"id", ColumnType::Integer, true},
                             {"merchant", ColumnType::Id},
                             {"order_no", ColumnType::Id},
                             {"kind", ColumnType::Word},
                             {"outcome", ColumnType::Word},
                             {"code", ColumnType::Word},
                             {"count", ColumnType::Integer},
                             {"currency", ColumnType::Id},
                             {"amount", ColumnType::Amount},
                             {"first_at", ColumnType::Instant},
                             {"last_at", ColumnType::Instant},
                             {"caller", ColumnType::Id},
                             {"detail", ColumnType::Text}},
                            attemptsPage,
                            {outcome::replayed, outcome::conflict, outcome::refused},
                            rules::kindNames()};

} // namespace counterfoil::reports
