#include "core/store/drafts.h"
#include "core/reports/report.h"
#include "core/store/merchants.h"

namespace counterfoil::reports {
namespace {

store::Page<Row> draftsPage(store::Snapshot& snapshot, const Filter& filter) {
    const auto merchant = store::merchantIn(snapshot.db, filter);
    return rowsOf(store::listDrafts(snapshot.db, snapshot.book.zone, merchant, filter), [](const Draft& draft) {
        return Row{draft.id.value,
                   draft.state,
                   draft.kind,
                   draft.merchantCode.value,
                   std::string(draft.currency.code()),
                   Amount(draft.amount, draft.currency),
                   draft.memo,
                   draft.maker,
                   draft.madeAt,
                   draft.decider,
                   cellOf(draft.decidedAt),
                   draft.reason,
                   draft.seq ? Cell(draft.seq->value) : Cell()};
    });
}

} // namespace

const Report draftsReport{"drafts",
                          "Manual vouchers",
                          {"state", "merchant", "from", "to", "descending"},
                          {{"id", ColumnType::Integer, true},
                           {"state", ColumnType::Word},
                           {"kind", ColumnType::Word},
                           {"merchant", ColumnType::Id},
                           {"currency", ColumnType::Id},
                           {"amount", ColumnType::Amount},
                           {"memo", ColumnType::Text},
                           {"maker", ColumnType::Id},
                           {"made_at", ColumnType::Instant},
                           {"decider", ColumnType::Id},
                           {"decided_at", ColumnType::Instant},
                           {"reason", ColumnType::Text},
                           {"seq", ColumnType::Integer}},
                          draftsPage,
                          {draft_state::pending, draft_state::posted, draft_state::rejected, draft_state::withdrawn}};

} // namespace counterfoil::reports
