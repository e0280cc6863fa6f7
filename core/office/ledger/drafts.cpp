#include "core/office/ledger/drafts.h"

#include "core/model/kinds.h"
#include "core/office/payments/payments.h"
#include "core/store/ledger/merchants.h"
#include "core/store/staff/drafts.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

Voucher postDraft(const Deed& deed, const Draft& draft, std::string_view approver) {
    json::object members = draft.members;
    members["approver"] = approver;
    return deed.group.post(rules::platformRequest(draft.key, draft.kind, members), {.label = deed.actor.name})
        .require();
}

Draft draftOf(const Deed& deed, const DraftHeading& heading, MerchantId merchant, std::string_view kind,
              json::object members) {
    requireText(Message::of("The memo"), heading.memo);
    members["memo"] = heading.memo;
    if (heading.date) {
        members["date"] = formatDate(*heading.date);
    }
    members["maker"] = deed.actor.name;
    return {.key = {merchant, heading.number},
            .kind = std::string(kind),
            .memo = heading.memo,
            .members = std::move(members),
            .maker = deed.actor.name,
            .madeAt = deed.group.now()};
}

Draft storeDraft(const Deed& deed, const DraftHeading& heading, MerchantId merchant, std::string_view kind,
                 json::object members) {
    Draft draft = draftOf(deed, heading, merchant, kind, std::move(members));
    // Tried and undone, so that the maker hears of a mistake and the approver sees what it does.
    const posting::Group::Savepoint before = deed.group.savepoint();
    const Voucher trial = postDraft(deed, draft, "");
    deed.group.rollBackTo(before);
    draft.merchantCode = trial.merchantCode;
    draft.currency = trial.currency;
    draft.amount = trial.amount;
    draft.posting = decodePosting(trial.posting);

    draft.id = store::insertDraft(deed.db(), draft);
    deed.log("draft_made", std::to_string(draft.id.value),
             {{"kind", draft.kind}, {"amount", draft.amount.minor()}, {"currency", draft.currency.code()}});
    return draft;
}

Draft pendingDraft(const Deed& deed, DraftId id) {
    Draft draft = store::requireDraft(deed.db(), id);
    if (draft.state != draft_state::pending) {
        throw Failure(Code::WrongState,
                      Message::of("Draft %1 has been %2 by %3.", id.value, Word(draft.state), draft.decider),
                      {{"state", draft.state}, {"decider", draft.decider}});
    }
    return draft;
}

Draft anothersDraft(const Deed& deed, DraftId id) {
    Draft draft = pendingDraft(deed, id);
    if (draft.maker == deed.actor.name) {
        throw Failure({"own_draft", Code::Forbidden.status},
                      Message::of("You made this draft, so someone else must decide on it."));
    }
    return draft;
}

Draft decided(const Deed& deed, Draft draft, std::string_view state, const json::object& details = {}) {
    draft.state = state;
    draft.decider = deed.actor.name;
    draft.decidedAt = deed.group.now();
    store::saveDecision(deed.db(), draft);
    deed.log("draft_" + draft.state, std::to_string(draft.id.value), details);
    return draft;
}

} // namespace

Draft draftManual(const Deed& deed, const DraftHeading& heading, const std::optional<MerchantCode>& merchant,
                  std::optional<Currency> currency, const json::value& lines) {
    deed.actor.require(Permission::Prepare);
    const Currency unit = currency.value_or(deed.group.book().currency);
    return storeDraft(deed, heading, merchant ? store::requireMerchant(deed.db(), *merchant).id : platform,
                      kinds::manual, {{"currency", unit.code()}, {"lines", lines}});
}

Draft draftCorrection(const Deed& deed, const DraftHeading& heading, Seq wrong) {
    deed.actor.require(Permission::Prepare);
    const VoucherKey key = requireVoucher(deed.db(), wrong).key;
    return storeDraft(deed, heading, key.merchant, kinds::correction, {{"ref", key.name.value}});
}

Voucher reverseAtOnce(const Deed& deed, Seq wrong, std::optional<Date> date, const std::string& memo) {
    if (deed.actor.role != Role::Operator) {
        throw std::logic_error("Staff reverse a voucher with a draft.");
    }
    const Voucher original = requireVoucher(deed.db(), wrong);
    const DraftHeading heading{OrderNo("correction/" + original.number()), date, memo};
    const Draft draft =
        draftOf(deed, heading, original.key.merchant, kinds::correction, {{"ref", original.key.name.value}});
    if (!deed.group.rows().voucher(draft.key)) {
        deed.log("voucher_reversed", original.number(), {{"reason", memo}});
    }
    return postDraft(deed, draft, deed.actor.name);
}

Draft approveDraft(const Deed& deed, DraftId id) {
    deed.actor.require(Permission::Approve);
    Draft draft = anothersDraft(deed, id);
    const Voucher voucher = postDraft(deed, draft, deed.actor.name);
    draft.seq = voucher.seq;
    return decided(deed, std::move(draft), draft_state::posted, {{"voucher_no", voucher.number()}});
}

Draft rejectDraft(const Deed& deed, DraftId id, const std::string& reason) {
    deed.actor.require(Permission::Approve);
    requireText(Message::of("The reason"), reason);
    Draft draft = anothersDraft(deed, id);
    draft.reason = reason;
    return decided(deed, std::move(draft), draft_state::rejected, {{"reason", reason}});
}

Draft withdrawDraft(const Deed& deed, DraftId id) {
    deed.actor.require(Permission::Prepare);
    Draft draft = pendingDraft(deed, id);
    if (draft.maker != deed.actor.name) {
        throw Failure(Code::Forbidden, Message::of("Only its maker, %1, can withdraw this draft.", draft.maker));
    }
    return decided(deed, std::move(draft), draft_state::withdrawn);
}

} // namespace counterfoil::office
