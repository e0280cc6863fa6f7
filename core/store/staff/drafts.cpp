#include "core/store/staff/drafts.h"

#include "core/store/engine/window.h"
#include "core/values/message.h"
#include "core/values/problem.h"

namespace counterfoil::store {
namespace {

constexpr SqlText selectDrafts = "SELECT d.members, d.posting, d.id, d.state, d.merchant_id, m.code, d.order_no, "
                                 "d.kind, d.currency, d.amount, d.memo, "
                                 "d.maker, d.made_at, d.decider, d.decided_at, d.reason, d.seq FROM drafts d "
                                 "LEFT JOIN merchants m ON m.id = d.merchant_id WHERE TRUE";

Draft readDraft(Result& row) {
    Draft draft{.members = json::parse(row.take<std::string>()).as_object(),
                .posting = decodePosting(row.take<std::string>())};
    row.read(draft.id, draft.state, draft.key.merchant, draft.merchantCode, draft.key.name, draft.kind, draft.currency,
             draft.amount, draft.memo, draft.maker, draft.madeAt, draft.decider, draft.decidedAt, draft.reason,
             draft.seq);
    return draft;
}

} // namespace

Draft requireDraft(Connection& db, DraftId id) {
    auto draft = db.first(Sql(selectDrafts).add(" AND d.id = ?", id), readDraft);
    if (!draft) {
        throw Failure(Code::NotFound, Message::of("There is no draft %1.", id.value));
    }
    return std::move(*draft);
}

Page<Draft> listDrafts(Connection& db, const Zone& zone, std::optional<MerchantId> merchant, const Filter& filter) {
    Sql sql(selectDrafts);
    sql.addIf(" AND d.merchant_id = ?", merchant);
    sql.add("?", instantWithinDates("d.made_at", zone, filter));
    const Window window(db, {{Sql("drafts d"), Sql("TRUE").addIf(" AND d.state = ?", filter.state)}}, "d.id", filter);
    return window.fetch(std::move(sql), readDraft, [](const Draft& last) { return last.id.value; });
}

std::int64_t countPendingDrafts(Connection& db) {
    return db.value<std::int64_t>(Sql("SELECT COUNT(*) FROM drafts WHERE state = ?", draft_state::pending)).value();
}

DraftId insertDraft(Connection& db, const Draft& draft) {
    const std::string members = json::serialize(draft.members);
    const std::string posting = encode(draft.posting);
    return db
        .value<DraftId>(
            Sql("INSERT INTO drafts (state, merchant_id, order_no, kind, currency, amount, memo, members, posting, "
                "maker, made_at, decider, reason) VALUES ?; SELECT LAST_INSERT_ID()",
                std::tie(draft.state, draft.key.merchant, draft.key.name, draft.kind, draft.currency, draft.amount,
                         draft.memo, members, posting, draft.maker, draft.madeAt, draft.decider, draft.reason)))
        .value();
}

void saveDecision(Connection& db, const Draft& draft) {
    db.execute(Sql("UPDATE drafts SET state = ?, decider = ?, decided_at = ?, reason = ?, seq = ? WHERE id = ?",
                   draft.state, draft.decider, draft.decidedAt, draft.reason, draft.seq, draft.id));
}

} // namespace counterfoil::store
