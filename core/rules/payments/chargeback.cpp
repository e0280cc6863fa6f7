#include "core/rules/payments/early_events.h"
#include "core/rules/payments/event_rule.h"
#include "core/rules/payments/sharing.h"
#include "core/rules/payments/trade.h"
#include "core/values/message.h"

#include <algorithm>

namespace counterfoil::rules {
namespace {

/// A buyer's bank takes a payment back, or the dispute is won and it returns. The two come to the same in either order,
/// and a win gives back nothing that has not been taken.
class Chargeback : public EventRule {
public:
    using EventRule::EventRule;

    Effects decide(const Context& context) const override {
        Takings takings(context, findPayment(context.rows, channel, event).value());
        std::optional<Original> other = otherHalf(context.rows);
        const Money won = other ? std::min(event.amount, other->voucher->amount) : Money();
        const Money taken = (opens() ? event.amount : Money()) - won;
        // Both halves may state the fee, which the provider charges once.
        const Money feeBefore = other ? other->posting.details.fee.value() : Money();
        const Money fee = std::max(event.fee - feeBefore, Money());
        std::vector<Split> borne =
            taken < Money() ? negated(sharesAsBefore(*other, won)) : sharesInProportion(context, takings.holder, taken);
        takings.holder.standing.chargedBack += taken;
        followMoney(takings.holder.standing, takings.paid());

        Effects effects = takings.holder.effects();
        effects.date = other ? other->voucher->date : takings.payment.voucher->date;
        if (taken != Money()) {
            takeBack(context, takings.holder.voucher->key.name, takings.account, taken, std::move(borne),
                     Taking::Chargeback, effects);
            effects.legs.push_back({clearingAccountOf(channel), taken, true});
        }
        if (fee != Money()) {
            effects.legs.insert(effects.legs.end(),
                                {{platformAccount("channel_costs"), -fee, true}, {clearingAccountOf(channel), fee}});
        }
        if (other && other->standing.exception) {
            other->standing.exception->state = ExceptionState::Resolved;
            effects.standings.push_back(other->standing);
        }
        if (auto exception = exceptionAbout(takings, other, taken)) {
            effects.standings.push_back({.voucher = context.seq, .exception = std::move(exception)});
        }
        resolveEarlyNotices(context.rows, channel, event, opens() ? kinds::chargebackOpened : kinds::chargebackWon,
                            effects);
        effects.numbers = {event.chargebackNo.value, event.tradeNo.value};
        effects.details.fee = fee;
        return withMoney(context, std::move(effects));
    }

private:
    bool opens() const { return event.type == ProviderEvent::Type::ChargebackOpened; }

    std::optional<Original> otherHalf(Rows& rows) const {
        for (Original& other : bookedAtProvider(rows, channel, event.chargebackNo.value,
                                                opens() ? kinds::chargebackWon : kinds::chargebackOpened)) {
            if (other.posting.details.chargebackNo == event.chargebackNo) {
                return std::move(other);
            }
        }
        return std::nullopt;
    }

    std::optional<StaffException> exceptionAbout(const Takings& takings, const std::optional<Original>& other,
                                                 Money taken) const {
        if (!other && !opens()) {
            return {{"chargeback_not_opened",
                     Message::of("The book had not heard of this chargeback, so it gives nothing back.")}};
        }
        if (other && other->voucher->amount != event.amount) {
            return {{"chargeback_amount_differs",
                     Message::of("This chargeback was opened and won for different amounts. Only %1 counts as won.",
                                 formatDecimal(std::min(event.amount, other->voucher->amount).minor(),
                                               event.currency.decimals()))}};
        }
        if (taken > Money()) {
            return {{"chargeback", Message::of("The buyer has disputed this payment. %1", takings.whoBearsIt())}};
        }
        if (taken < Money() && takings.holder.standing.state == SuspenseState::Resolved) {
            return {{"chargeback", Message::of("The dispute was won. %1", takings.whoBearsIt())}};
        }
        return std::nullopt;
    }
};

} // namespace

std::shared_ptr<const Rule> chargebackRule(const ChannelName& channel, const ProviderEvent& event) {
    return std::make_shared<const Chargeback>(channel, event);
}

} // namespace counterfoil::rules
