#include "core/office/ledger/drafts.h"
#include "core/store/ledger/vouchers.h"
#include "core/store/staff/drafts.h"
#include "server/api/staff_api.h"
#include "server/api/staff_views.h"

namespace counterfoil::api {
namespace {

json::object showDraft(store::Connection& db, const Draft& draft) {
    json::object shown{{"id", draft.id.value},
                       {"state", draft.state},
                       {"kind", draft.kind},
                       {"merchant", draft.merchantCode.value},
                       {"order_no", draft.key.name.value},
                       {"currency", draft.currency.code()},
                       {"amount", draft.amount.minor()},
                       {"memo", draft.memo},
                       {"maker", draft.maker},
                       {"made_at", formatInstant(draft.madeAt)}};
    shown["lines"] = arrayOf(draft.posting.lines, showLine);
    shown["moves"] = arrayOf(draft.posting.moves, [](const StockMove& move) {
        return json::object{{"sku", move.sku.value}, {"on_hand_change", move.onHandChange}};
    });
    if (const json::value* date = draft.members.if_contains("date")) {
        shown["date"] = *date;
    }
    if (draft.posting.ref) {
        shown["ref"] = showSummary(store::findVoucher(db, draft.posting.ref->seq).value());
    }
    if (draft.decidedAt) {
        shown["decider"] = draft.decider;
        shown["decided_at"] = formatInstant(*draft.decidedAt);
    }
    if (!draft.reason.empty()) {
        shown["reason"] = draft.reason;
    }
    if (draft.seq) {
        shown["seq"] = draft.seq->value;
    }
    return shown;
}

json::object postNewDraft(const FormCall& call, const office::Deed& deed, input::Members& body) {
    const office::DraftHeading heading{call.form.orderNo(), optionalIn(body, "date", &input::Field::date),
                                       textIn(body, "memo")};
    if (const auto wrong = body.optional("reverse")) {
        return showDraft(deed.db(), office::draftCorrection(deed, heading, Seq(wrong->integer(1, maxExact))));
    }
    return showDraft(deed.db(), office::draftManual(deed, heading, merchantIn(body),
                                                    optionalIn(body, "currency", &input::Field::currency),
                                                    body.required("lines").value()));
}

} // namespace

void addStaffDraftRoutes(StaffApi& api) {
    api.view("/drafts/{id}", Permission::Read, [](const StaffCall& call, store::Snapshot& snapshot) {
        return showDraft(snapshot.db, store::requireDraft(snapshot.db, call.id<DraftId>()));
    });
    api.form("/drafts", Permission::Prepare, postNewDraft);
    api.form("/drafts/{id}/approve", Permission::Approve,
             [](const FormCall& call, const office::Deed& deed, input::Members&) {
                 return showDraft(deed.db(), office::approveDraft(deed, call.id<DraftId>()));
             });
    api.form("/drafts/{id}/reject", Permission::Approve,
             [](const FormCall& call, const office::Deed& deed, input::Members& body) {
                 return showDraft(deed.db(), office::rejectDraft(deed, call.id<DraftId>(), textIn(body, "reason")));
             });
    api.form("/drafts/{id}/withdraw", Permission::Prepare,
             [](const FormCall& call, const office::Deed& deed, input::Members&) {
                 return showDraft(deed.db(), office::withdrawDraft(deed, call.id<DraftId>()));
             });
}

} // namespace counterfoil::api
