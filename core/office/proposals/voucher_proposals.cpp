#include "core/office/proposals/voucher_proposals.h"

#include "core/model/kinds.h"
#include "core/office/payments/payments.h"
#include "core/office/proposals/proposing.h"
#include "core/store/ledger/merchants.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

/// The request's members, less its kind and its approver, and with its merchant.
json::object voucherTerms(const Deed& deed, const VoucherHeading& heading, const MerchantCode& merchant,
                          json::object members) {
    requireText(Message::of("The memo"), heading.memo);
    members["memo"] = heading.memo;
    if (heading.date) {
        members["date"] = formatDate(*heading.date);
    }
    members.insert({{"maker", deed.actor.name}, {"order_no", heading.number.value}, {"merchant", merchant.value}});
    return members;
}

Voucher postTerms(const Deed& deed, std::string_view kind, json::object terms) {
    deed.requireApproved(Permission::Prepare);
    const MerchantCode merchant(stringOf(terms.at("merchant")));
    const VoucherKey key{merchant.value.empty() ? platform : store::requireMerchant(deed.db(), merchant).id,
                         OrderNo(stringOf(terms.at("order_no")))};
    terms.erase("merchant");
    terms["approver"] = deed.approverName();
    return deed.group.post(rules::platformRequest(key, kind, terms), {.label = deed.approverName()}).require();
}

Plan planVoucher(const Planning& planning, std::string_view kind) {
    // The voucher's rule checks them.
    for (const auto& member : planning.given) {
        planning.terms.optional(member.key());
    }
    return {.subject = planning.text("order_no"),
            .about = Message::verbatim(planning.text("ref")),
            .merchant = planning.merchant().value_or(MerchantCode()),
            .memo = planning.text("memo"),
            .act = [kind, terms = planning.given](const Deed& deed) {
                return Done{{{"voucher_no", postTerms(deed, kind, terms).number()}}};
            }};
}

} // namespace

extern const ProposalType manualProposal{kinds::manual, Permission::Prepare,
                                         [](const Planning& planning) { return planVoucher(planning, kinds::manual); }};

extern const ProposalType correctionProposal{kinds::correction, Permission::Prepare, [](const Planning& planning) {
                                                 return planVoucher(planning, kinds::correction);
                                             }};

Proposal proposeManual(const Deed& deed, const VoucherHeading& heading, const std::optional<MerchantCode>& merchant,
                       json::object members) {
    members.emplace("currency", deed.group.book().currency.code());
    return propose(deed, manualProposal,
                   voucherTerms(deed, heading, merchant.value_or(MerchantCode()), std::move(members)));
}

Proposal proposeCorrection(const Deed& deed, const VoucherHeading& heading, Seq wrong) {
    const Voucher original = requireVoucher(deed.db(), wrong);
    return propose(deed, correctionProposal,
                   voucherTerms(deed, heading, original.merchantCode, {{"ref", original.key.name.value}}));
}

Voucher reverseAtOnce(const Deed& deed, Seq wrong, std::optional<Date> date, const std::string& memo) {
    const Voucher original = requireVoucher(deed.db(), wrong);
    const VoucherHeading heading{OrderNo("correction/" + original.number()), date, memo};
    const json::object terms = voucherTerms(deed, heading, original.merchantCode, {{"ref", original.key.name.value}});
    if (!deed.group.rows().voucher({original.key.merchant, heading.number})) {
        deed.log("voucher_reversed", original.number(), {{"reason", memo}});
    }
    return postTerms(deed, kinds::correction, terms);
}

} // namespace counterfoil::office
