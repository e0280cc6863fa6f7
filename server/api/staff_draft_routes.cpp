#include "core/office/ledger/attachments.h"
#include "core/office/proposals/deciding.h"
#include "core/office/proposals/plans.h"
#include "core/office/proposals/voucher_proposals.h"
#include "core/store/ledger/vouchers.h"
#include "core/store/staff/proposals.h"
#include "server/api/staff_api.h"
#include "server/api/staff_views.h"

// A draft is the proposal of a manual voucher or a correction, shown as the voucher that it would be.
namespace counterfoil::api {
namespace {

Proposal draftInPath(const StaffCall& call, store::Connection& db) {
    Proposal proposal = store::requireProposal(db, call.id<ProposalId>());
    if (proposal.action != office::manualProposal.name && proposal.action != office::correctionProposal.name) {
        throw Failure(Code::NotFound, Message::of("There is no draft %1.", proposal.id.value));
    }
    return proposal;
}

json::object showDraft(store::Connection& db, const Proposal& draft) {
    const json::object terms = office::termsOf(draft);
    const Posting posting = draft.vouchers.empty() ? Posting() : draft.vouchers.front().posting;
    json::object shown{{"id", draft.id.value},
                       {"state", draftWordOf(draft.state)},
                       {"kind", draft.action},
                       {"merchant", draft.merchant.value},
                       {"order_no", terms.at("order_no")},
                       {"currency", draft.currency.code()},
                       {"amount", draft.amount.value_or(Money()).minor()},
                       {"memo", draft.memo},
                       {"maker", draft.maker},
                       {"made_at", formatInstant(draft.madeAt)}};
    shown["lines"] = arrayOf(posting.lines, showLine);
    addPapers(shown, "lines", terms);
    shown["moves"] = arrayOf(posting.moves, [](const StockMove& move) {
        return json::object{{"sku", move.sku.value}, {"on_hand_change", move.onHandChange}};
    });
    if (const json::value* date = terms.if_contains("date")) {
        shown["date"] = *date;
    }
    if (posting.ref) {
        shown["ref"] = showSummary(store::findVoucher(db, posting.ref->seq).value());
    }
    if (draft.decidedAt) {
        shown["decider"] = draft.decider;
        shown["decided_at"] = formatInstant(*draft.decidedAt);
    }
    if (draft.state == ProposalState::Rejected) {
        shown["reason"] = draft.reason.english();
    }
    if (draft.firstSeq) {
        shown["seq"] = draft.firstSeq->value;
    }
    return shown;
}

json::object postNewDraft(const FormCall& call, const office::Deed& deed, input::Members& body) {
    const office::VoucherHeading heading{call.form.orderNo(), optionalIn(body, "date", &input::Field::date),
                                         textIn(body, "memo")};
    if (const auto wrong = body.optional("reverse")) {
        return showDraft(deed.db(), office::proposeCorrection(deed, heading, Seq(wrong->integer(1, maxExact))));
    }
    json::object members{{"lines", body.required("lines").value()}};
    if (const auto currency = body.optional("currency")) {
        members["currency"] = currency->currency().code();
    }
    if (const auto attachments = body.optional("attachments")) {
        members["attachments"] = office::attach(deed, heading.number, *attachments);
    }
    return showDraft(deed.db(), office::proposeManual(deed, heading, merchantIn(body), std::move(members)));
}

} // namespace

void addStaffDraftRoutes(StaffApi& api) {
    api.view("/drafts/{id}", Permission::Read, [](const StaffCall& call, store::Snapshot& snapshot) {
        return showDraft(snapshot.db, draftInPath(call, snapshot.db));
    });
    api.form("/drafts", Permission::Prepare, Effect::Proposes, postNewDraft);
    api.longForm("/drafts/{id}/approve", Permission::Approve, Effect::Approves,
                 [&api](const FormCall& call, input::Members&) -> StaffApi::LongAct {
                     return [&](const office::LongDeed& deed) {
                         const ProposalId id = draftInPath(call, deed.db()).id;
                         return showDraft(deed.db(), office::approveProposal(deed, call.book, api.key(), id));
                     };
                 });
    api.form("/drafts/{id}/reject", Permission::Approve, Effect::AtOnce,
             [](const FormCall& call, const office::Deed& deed, input::Members& body) {
                 const ProposalId id = draftInPath(call, deed.db()).id;
                 return showDraft(deed.db(), office::rejectProposal(deed, id, textIn(body, "reason")));
             });
    api.form("/drafts/{id}/withdraw", Permission::Prepare, Effect::AtOnce,
             [](const FormCall& call, const office::Deed& deed, input::Members&) {
                 return showDraft(deed.db(), office::withdrawProposal(deed, draftInPath(call, deed.db()).id));
             });
}

} // namespace counterfoil::api
