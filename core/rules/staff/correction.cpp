#include "core/rules/staff/correction.h"

#include "core/rules/engine/kinds.h"
#include "core/rules/engine/original.h"
#include "core/rules/engine/ref_rule.h"
#include "core/rules/payments/sharing.h"
#include "core/values/message.h"

#include <algorithm>
#include <span>

namespace counterfoil::rules {
namespace {

/// For a kind that ends an earlier voucher or its exception: turns the standings that it left into those from before.
using Reopen = void (*)(const Context& context, const Original& ender, std::span<Standing> subjects, Effects& effects);

void reopenPayout(const Context& /*context*/, const Original& result, std::span<Standing> subjects, Effects& effects) {
    if (result.voucher->kind == kinds::payoutReturned) {
        subjects.front().state = PayoutState::PaidOut;
    } else {
        subjects.front().state = PayoutState::Requested;
        subjects.front().endedBy.reset();
    }
    if (result.voucher->kind != kinds::payoutPaid) {
        effects.cashOut = {result.voucher->amount, CashOut::Way::Payout};
    }
}

void reopenException(const Context& /*context*/, const Original& resolution, std::span<Standing> subjects,
                     Effects& effects) {
    Standing& subject = subjects.front();
    subject.exception->state = ExceptionState::Open;
    // A resolution is found by its subject's number, and so is its reversal.
    effects.numbers = resolution.posting.numbers;
    if (!resolution.posting.lines.empty()) {
        subject.state = SuspenseState::InSuspense;
        subject.endedBy.reset();
    }
    effects.cashOut = {Money::checked(resolution.posting.merchantsGain()), CashOut::Way::Recall};
}

void reopenRefund(const Context& context, const Original& result, std::span<Standing> subjects, Effects& effects) {
    Standing& refund = subjects.front();
    refund.state = RefundState::Pending;
    refund.endedBy.reset();
    refund.reason = {};
    refund.exception = {"result_reversed",
                        Message::of("Staff have reversed its result. Retry the refund, or confirm or fail it anew.")};

    // The order, or the payment in suspense.
    Standing& source = subjects.back();
    if (result.voucher->kind == kinds::refundSucceeded) {
        source.refundsConfirmed -= result.voucher->amount;
    } else {
        source.refunded += result.voucher->amount;
        source.refundFunding(result.posting.details.funding, 1);
        effects.details = {.funding = result.posting.details.funding, .splits = result.posting.details.splits};
        const OrderNo order = Original::find(context, result.posting.ref->orderNo).posting.ref->orderNo;
        moveShares(context, order, effects.details.splits, Taking::Asked, effects);
    }
    for (const Line& line : result.posting.lines) {
        source.feeReturned += line.key(result.voucher->key.merchant) == platformAccount("fees") ? line.change : Money();
    }
    source.state = source.exception ? LifeState(SuspenseState::Refunding) : OrderState::Paid;
    if (source.exception) {
        source.exception->state = ExceptionState::Refunding;
    }
    effects.cashOut = {Money::checked(result.posting.merchantsGain()), CashOut::Way::Recall};
}

/// Empty if the voucher cannot be reversed: it is a merchant's to end, or tells what a provider did. Null if undoing
/// its lines and moves is all that it takes.
std::optional<Reopen> wayToReverse(const Voucher& voucher, const Posting& posting) {
    switch (traitsOf(voucher.kind).undo) {
    case Undo::ByMerchant:
    case Undo::ByStaff:
        return nullptr;
    case Undo::ReopensPayout:
        return reopenPayout;
    case Undo::ReopensException:
        return reopenException;
    case Undo::ReopensRefund:
        return posting.details.byStaff ? std::optional<Reopen>(reopenRefund) : std::nullopt;
    case Undo::Never:
        break;
    }
    return std::nullopt;
}

/// Whether no later voucher has built on what this one did to an earlier one.
bool hadTheLastWord(const Posting& posting, const std::function<Standing(Seq)>& standingOf) {
    return std::ranges::all_of(
        posting.standings, [&](const Standing& left) { return standingOf(left.voucher).revision == left.revision; });
}

/// A reversal that staff made, which may also undo the vouchers of staff.
class Correction : public RefRule {
public:
    explicit Correction(Source& source) : RefRule(source) {
        source.members.required("maker");
        source.members.required("approver");
    }

    Effects decide(const Context& context) const override {
        Original original = Original::find(context, ref());
        const std::optional<Reopen> reopen = wayToReverse(*original.voucher, original.posting);
        if (!reopen) {
            original.refuseAsNot(Message::of("one that can be reversed; correct it with a manual voucher"));
        }
        Effects effects = original.reverse(context);
        if (*reopen == nullptr) {
            return effects;
        }
        if (!hadTheLastWord(original.posting, [&](Seq seq) { return context.rows.standing(seq); })) {
            throw Failure(Code::WrongState,
                          Message::of("A later voucher has built on voucher %1, so correct it with a manual voucher.",
                                      quote(ref().value)));
        }
        std::vector<Standing> subjects = original.posting.standings;
        (*reopen)(context, original, subjects, effects);
        effects.standings.insert(effects.standings.end(), subjects.begin(), subjects.end());
        return effects;
    }
};

} // namespace

bool isCorrectable(const Voucher& voucher, const Posting& posting, const std::function<Standing(Seq)>& standingOf) {
    const std::optional<Reopen> reopen = wayToReverse(voucher, posting);
    const Standing standing = standingOf(voucher.seq);
    return reopen && standing.state != VoucherState::Reversed && !partlyGivenBack(standing) &&
           (*reopen == nullptr || hadTheLastWord(posting, standingOf));
}

std::shared_ptr<const Rule> parseCorrection(Source& source) {
    return std::make_shared<const Correction>(source);
}

} // namespace counterfoil::rules
