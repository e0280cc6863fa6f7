#include "core/model/kinds.h"
#include "core/office/payments/payments.h"
#include "core/office/proposals/done_with.h"
#include "core/office/proposals/types.h"
#include "core/rules/payments/sharing.h"
#include "core/store/ledger/vouchers.h"
#include "core/store/payments/outbox.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

/// For what ends the matter of the voucher `seq`. The term `why` holds the memo.
Plan planOnVoucher(const Planning& planning, std::string_view why,
                   std::function<Voucher(const Deed&, Seq, const std::string& memo)> post) {
    const Voucher voucher = requireVoucher(planning.db, planning.id<Seq>("seq"));
    const Standing standing = store::standingOf(planning.db, voucher.seq);
    const std::string memo = planning.text(why);
    Plan plan{.subject = subjectOf("voucher", voucher.seq),
              .state = standing.revision,
              .about = Message::verbatim(voucher.key.name.value),
              .merchant = voucher.merchantCode,
              .memo = memo,
              .act = [post = std::move(post), seq = voucher.seq, memo](const Deed& deed) {
                  return doneWith(post(deed, seq, memo));
              }};
    if (standing.exception && standing.exception->state == ExceptionState::Open) {
        plan.changes.push_back({Message::of("Exception"), standing.exception->detail, Message::of("Dealt with")});
    }
    return plan;
}

template <Result Outcome>
Plan planRefundEnd(const Planning& planning) {
    return planOnVoucher(planning, "reason", [](const Deed& deed, Seq seq, const std::string& reason) {
        return endRefund(deed, seq, Outcome, reason);
    });
}

Plan planExceptionCredit(const Planning& planning) {
    const NamedAccount account{planning.merchant(), planning.terms.required("account").name<AccountName>()};
    return planOnVoucher(planning, "memo", [account](const Deed& deed, Seq seq, const std::string& memo) {
        return creditException(deed, seq, account, memo);
    });
}

Plan planOrderRefund(const Planning& planning) {
    const Voucher order = requireVoucher(planning.db, planning.id<Seq>("seq"));
    StaffRefund refund{order.seq, planning.terms.required("amount").amount(),
                       planning.terms.required("reference").name(), planning.text("memo")};
    if (const auto splits = planning.terms.optional("splits")) {
        refund.splits = rules::readParts<MerchantCode>(*splits, "merchant", maxSplits);
    }
    return {.subject = subjectOf("voucher", order.seq),
            .state = store::standingOf(planning.db, order.seq).refundedInAll().minor(),
            .about = Message::verbatim(order.key.name.value),
            .merchant = order.merchantCode,
            .memo = refund.memo,
            .act = [refund](const Deed& deed) { return doneWith(refundOrder(deed, refund)); }};
}

Plan planSettlement(const Planning& planning) {
    const auto channel = planning.named<ChannelName>("channel");
    const Money amount = planning.terms.required("amount").amount();
    const std::string reference = planning.terms.required("reference").name();
    const auto dated = planning.terms.optional("date");
    const auto date = dated ? std::optional(dated->date()) : std::nullopt;
    return {.subject = subjectOf("settlement", channel.value + '/' + reference),
            .about = Message::verbatim(channel.value + ' ' + reference),
            .act = [=](const Deed& deed) { return doneWith(settleChannel(deed, channel, amount, reference, date)); }};
}

/// What waits in a paused outbox, as after a restore, may have been sent before.
Plan planOutbox(const Planning& planning) {
    const bool paused = planning.terms.required("paused").boolean();
    const bool wasPaused = store::outboxIsPaused(planning.db);
    const auto worded = [](bool is) { return is ? Message::of("Paused") : Message::of("Sending"); };
    return {.subject = "outbox",
            .state = wasPaused,
            .changes = {{Message::of("Refunds and webhooks"), worded(wasPaused), worded(paused)}},
            .actsAtOnce = paused,
            .act = [paused](const Deed& deed) {
                pauseOutbox(deed, paused);
                return Done{{{"paused", paused}}};
            }};
}

} // namespace

extern const ProposalType refundConfirmedProposal{kinds::refundSucceeded, Permission::Prepare,
                                                  planRefundEnd<Result::Succeeded>};
extern const ProposalType refundFailedProposal{kinds::refundFailed, Permission::Prepare, planRefundEnd<Result::Failed>};
extern const ProposalType exceptionRefundProposal{
    "exception_refund", Permission::Prepare,
    [](const Planning& planning) { return planOnVoucher(planning, "memo", refundException); }};
extern const ProposalType exceptionCreditProposal{"exception_credit", Permission::Prepare, planExceptionCredit};
extern const ProposalType exceptionDismissalProposal{
    "exception_dismissal", Permission::Prepare,
    [](const Planning& planning) { return planOnVoucher(planning, "memo", dismissException); }};
extern const ProposalType orderRefundProposal{"order_refund", Permission::Prepare, planOrderRefund};
extern const ProposalType settlementProposal{kinds::settlement, Permission::Prepare, planSettlement};
extern const ProposalType outboxProposal{"outbox_resumption", Permission::Administer, planOutbox};

} // namespace counterfoil::office
