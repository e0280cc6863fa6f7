#include "core/rules/payments/early_events.h"
#include "core/rules/payments/event_rule.h"
#include "core/rules/payments/fees.h"
#include "core/rules/payments/sharing.h"
#include "core/rules/payments/trade.h"
#include "core/values/message.h"

#include <algorithm>

namespace counterfoil::rules {
namespace {

/// A refund that the book never asked for, such as one made in the provider's console. The money is gone, so no limit
/// holds it back.
class RefundOutside : public EventRule {
public:
    using EventRule::EventRule;

    Effects decide(const Context& context) const override {
        Takings takings(context, findPayment(context.rows, channel, event).value());
        Standing& holder = takings.holder.standing;
        // Pending refunds leave room: the provider will refuse them, and their money then comes back. Confirmed ones
        // do not, since no provider refunds more than was paid: this is likely one of them under another number.
        const Money taken = std::clamp(takings.paid() - holder.refundsConfirmed, Money(), event.amount);
        const Money excess = event.amount - taken;
        std::vector<Split> borne = sharesInProportion(context, takings.holder, taken);
        holder.refunded += taken;
        holder.refundsConfirmed += taken;
        ++holder.providerRefunds;
        followMoney(holder, takings.paid());

        Effects effects{.date = takings.payment.voucher->date, .original = takings.holder.voucher};
        takeBack(context, takings.holder.voucher->key.name, takings.account, taken, std::move(borne), Taking::Forced,
                 effects);
        if (excess != Money()) {
            effects.legs.push_back({platformAccount("suspense"), -excess, true});
        }
        effects.legs.push_back({clearingAccountOf(channel), event.amount});
        const Money feeBack = takings.ofOrder() ? returnFee(context, holder, takings.paid(), effects.legs) : Money();
        effects.standings = {holder};
        effects.standings.push_back({.voucher = context.seq, .exception = exceptionAbout(takings, excess)});
        resolveEarlyNotices(context.rows, channel, event, kinds::refundOutside, effects);
        effects.numbers = {event.outRefundNo.value, event.tradeNo.value};
        effects.details.feeReturned = feeBack;
        return withMoney(context, std::move(effects));
    }

private:
    StaffException exceptionAbout(const Takings& takings, Money excess) const {
        if (excess != Money()) {
            return {"refund_exceeds_payment",
                    Message::of("The provider reports more refunds than there was money. Suspense bears %1 until a "
                                "manual voucher charges it to the right account.",
                                formatDecimal(excess.minor(), event.currency.decimals()))};
        }
        return {std::string(kinds::refundOutside),
                Message::of("This refund was made at the provider. %1", takings.whoBearsIt())};
    }
};

} // namespace

std::shared_ptr<const Rule> refundOutsideRule(const ChannelName& channel, const ProviderEvent& event) {
    return std::make_shared<const RefundOutside>(channel, event);
}

} // namespace counterfoil::rules
