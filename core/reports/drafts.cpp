#include "core/store/staff/drafts.h"
#include "core/reports/report.h"
#include "core/store/ledger/merchants.h"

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

extern const Report draftsReport{
    "drafts",
    "Manual vouchers",
    Permission::Read,
    {"state", "merchant", "from", "to", "descending"},
    {column::sortable(column::identifying(column::serial("id"))), column::inSense("drafts", column::toned("state")),
     column::word("kind"), column::merchant("merchant"), column::id("currency"), column::amount("amount"),
     column::text("memo"), column::user("maker"), column::instant("made_at"), column::user("decider"),
     column::instant("decided_at"), column::text("reason"), column::serial("seq")},
    draftsPage,
    {draft_state::pending, draft_state::posted, draft_state::rejected, draft_state::withdrawn}};

} // namespace counterfoil::reports
