#include "core/rules/engine/limits.h"
#include "core/rules/payments/event_rule.h"
#include "core/rules/payments/fees.h"
#include "core/rules/payments/provider_numbers.h"
#include "core/rules/payments/sharing.h"
#include "core/rules/payments/trade.h"
#include "core/values/message.h"

#include <algorithm>

namespace counterfoil::rules {
namespace {

/// A provider has paid a refund to the buyer, or never will.
class RefundResult : public EventRule {
public:
    using EventRule::EventRule;

    Effects decide(const Context& context) const override {
        Original refund = Original::of(context, findRefund(context.rows, event.outRefundNo));
        const bool succeeded = event.type == ProviderEvent::Type::RefundSucceeded;
        const bool late = succeeded && refund.standing.state == RefundState::Failed;
        // Dated before the failure, it would take the money twice on the days between.
        std::optional<Date> earliest;
        if (late) {
            earliest = Original::find(context, refund.standing.endedBy.value()).voucher->date;
        } else {
            refund.requireState({RefundState::Pending}, Code::WrongState);
        }
        refund.end(context, succeeded ? RefundState::Succeeded : RefundState::Failed, event.reason);
        if (refund.standing.exception) {
            refund.standing.exception->state = ExceptionState::Resolved;
        }
        // The order, or the payment in suspense.
        Standing source = context.rows.standing(refund.posting.ref->seq);
        const auto follow = late        ? &RefundResult::paidAfterAll
                            : succeeded ? &RefundResult::confirm
                                        : &RefundResult::undo;
        Effects effects = (this->*follow)(context, refund, source);
        effects.standings.push_back(source);
        effects.numbers = {event.outRefundNo.value};
        effects.outbox = {{OutboxChange::Act::Finish, topics::refund, refund.voucher->seq, channel.value}};
        effects.amount = event.amount;
        effects.date = earliest;
        effects.details.byStaff = event.source == ProviderEvent::Source::Staff;
        return succeeded && !effects.details.paidFromBank ? withMoney(context, std::move(effects))
                                                          : described(context, std::move(effects));
    }

private:
    static Money paidOf(const Original& refund) { return refund.posting.details.paid.value(); }

    Effects confirm(const Context& context, Original& refund, Standing& source) const {
        source.refundsConfirmed += event.amount;
        followMoney(source, paidOf(refund));
        Effects effects = refund.effects();
        const bool diverted = firstOfKind(context.rows, event.outRefundNo.value, kinds::refundDiverted) != nullptr;
        effects.legs = {{platformAccount("refunds_payable"), -event.amount},
                        {diverted ? platformAccount("bank") : clearingAccountOf(channel), event.amount}};
        effects.details.paidFromBank = diverted;
        return effects;
    }

    /// The money goes back where it came from. Stock that came back with the refund stays.
    Effects undo(const Context& context, Original& refund, Standing& source) const {
        const bool overRefunded = source.refunded > paidOf(refund);
        source.refunded -= event.amount;
        if (source.exception) {
            followMoney(source, paidOf(refund));
            source.exception->detail = Message::of("Its refund failed. %1", event.reason);
        } else {
            source.feeReturned -= refund.posting.details.feeReturned.value();
            refund.standing.exception = {
                "refund_failed",
                Message::of("The buyer was not paid, and the merchant has the money again. %1", event.reason)};
        }
        Effects effects = refund.effects();
        // What the provider's part does not cover of the shares leaves the merchant, as it did with the payment.
        if (const Money leaving = totalOf(refund.posting.details.splits) - event.amount;
            leaving > Money() && leaving > fundsOf(context).mayLeave()) {
            undoProvidersPart(context, refund, effects);
        } else {
            undoWhole(context, refund, source, effects);
        }
        if (overRefunded && !source.exception) {
            // A refund that was made at the provider meanwhile found no fee left to return.
            returnFee(context, source, paidOf(refund), effects.legs);
        }
        return effects;
    }

    static void undoWhole(const Context& context, const Original& refund, Standing& source, Effects& effects) {
        for (const Line& line : refund.posting.lines) {
            effects.legs.push_back({line.key(context.key.merchant), -line.change, true});
        }
        source.refundFunding(refund.posting.details.funding, -1);
        effects.details.funding = refund.posting.details.funding;
        effects.details.splits = refund.posting.details.splits;
        moveShares(context, refund.posting.ref->orderNo, negated(effects.details.splits), Taking::Forced, effects);
    }

    /// The funding keeps what it was given, which has been spent since.
    void undoProvidersPart(const Context& context, const Original& refund, Effects& effects) const {
        const OrderNo& order = refund.posting.ref->orderNo;
        takeBack(context, order, Original::find(context, order).account(&Details::account), -event.amount,
                 negated(sharesAsBefore(refund, event.amount)), Taking::Forced, effects);
        effects.legs.push_back({platformAccount("refunds_payable"), -event.amount, true});
        if (const Money fee = refund.posting.details.feeReturned.value(); fee != Money()) {
            effects.legs.insert(effects.legs.end(),
                                {{platformAccount("fees"), fee}, {balanceAccountOf(context.key.merchant), -fee, true}});
        }
    }

    /// Those that bore the refund do so again, as far as they have anything left.
    static std::vector<Split> sharesAgain(const Context& context, const Original& refund, Money amount) {
        std::vector<Split> borne = sharesAsBefore(refund, amount);
        for (Split& split : borne) {
            const Original share = shareOf(context, refund.posting.ref->orderNo, split.whose);
            split.amount = std::min(split.amount, share.standing.left(share.voucher->amount));
        }
        std::erase_if(borne, [](const Split& split) { return split.amount == Money(); });
        return borne;
    }

    /// The money has left after the book gave it back, so it is taken again, and counts toward the cap again. Suspense
    /// bears whatever has been refunded or credited elsewhere since.
    Effects paidAfterAll(const Context& context, Original& refund, Standing& source) const {
        const Money paid = paidOf(refund);
        const Money room =
            source.state == SuspenseState::Resolved ? Money() : std::max(paid - source.refunded, Money());
        const Money taken = std::min(event.amount, room);
        Effects effects = refund.effects();
        effects.legs = {{clearingAccountOf(channel), event.amount}};
        if (taken != Money()) {
            source.refunded += taken;
            source.refundsConfirmed += taken;
            followMoney(source, paid);
            const OrderNo& order = refund.posting.ref->orderNo;
            const AccountKey account = source.exception ? platformAccount("suspense")
                                                        : Original::find(context, order).account(&Details::account);
            takeBack(context, order, account, taken, sharesAgain(context, refund, taken), Taking::Forced, effects);
            if (!source.exception) {
                effects.details.feeReturned = returnFee(context, source, paid, effects.legs);
            }
        }
        if (taken != event.amount) {
            effects.legs.push_back({platformAccount("suspense"), taken - event.amount});
            const StaffException exception{
                "refund_after_failure",
                Message::of("The provider paid a refund that was booked as failed, and whose money has gone elsewhere "
                            "since. Suspense bears %1 until a manual voucher charges it to the right account.",
                            formatDecimal((event.amount - taken).minor(), event.currency.decimals()))};
            effects.standings.push_back({.voucher = context.seq, .exception = exception});
        }
        return effects;
    }
};

} // namespace

std::shared_ptr<const Rule> refundResultRule(const ChannelName& channel, const ProviderEvent& event) {
    return std::make_shared<const RefundResult>(channel, event);
}

} // namespace counterfoil::rules
