#include "core/model/phrase.h"
#include "core/rules/early_events.h"
#include "core/rules/event_rule.h"
#include "core/rules/kinds.h"
#include "core/rules/paying.h"
#include "core/rules/provider_numbers.h"

namespace counterfoil::rules {
namespace {

/// A provider has a buyer's money. It is always booked: to its order if that can take it, and else to suspense.
class Payment : public EventRule {
public:
    using EventRule::EventRule;

    Effects decide(const Context& context) const override {
        const auto voucher = findOrder(context.rows, event.outTradeNo);
        Effects effects;
        if (!voucher) {
            effects = suspend(context, "unknown_order",
                              Phrase::of("No order has the number %1.", quote(event.outTradeNo.value)));
            effects.numbers = {event.outTradeNo.value};
        } else {
            Original order = Original::of(context, voucher);
            const auto objection = objectionOf(context, order);
            effects = objection ? turnAway(context, order, *objection) : payOrder(context, order);
            effects.original = voucher;
            // The order's trades at other providers are closed at once, before the buyer can pay those too.
            effects.outbox = {{OutboxChange::Act::Finish, topics::trade, voucher->seq, channel.value}};
            if (!objection) {
                effects.outbox.push_back({OutboxChange::Act::Hasten, topics::trade, voucher->seq});
            }
        }
        effects.legs.insert(effects.legs.begin(), {clearingAccountOf(channel), -event.amount});
        effects.numbers.push_back(event.tradeNo.value);
        return withMoney(context, std::move(effects));
    }

private:
    std::optional<StaffException> objectionOf(const Context& context, const Original& order) const {
        const std::string& state = order.standing.state;
        if (state == states::closed) {
            return {{"late_payment", Phrase::of("The order had been closed.")}};
        }
        if (state != states::created && state != states::failed) {
            return {
                {"second_payment", Phrase::of("The order had been paid by %1.", quote(order.standing.endedBy->value))}};
        }
        if (event.amount != order.voucher->amount) {
            return {{"wrong_amount", Phrase::of("The order is for %1.", formatDecimal(order.voucher->amount.minor(),
                                                                                      event.currency.decimals()))}};
        }
        if (!canHold(context.rows, order.account("account"), event.amount)) {
            return {{"account_full", Phrase::of("The order's account cannot hold any more.")}};
        }
        return std::nullopt;
    }

    /// A refund cannot be called back, so it is made unaided only on the provider's signed word about every payment.
    Effects turnAway(const Context& context, const Original& order, const StaffException& objection) const {
        if (const std::string doubt = doubtAbout(context, order); !doubt.empty()) {
            return suspend(context, objection.code,
                           Phrase::of("%1 Check with the provider before you refund it: %2", objection.detail, doubt));
        }
        Effects effects = suspend(context, objection.code, objection.detail);
        effects.followOns = {{refundNumberOf(context.key.name, 0),
                              refundKind.name,
                              {{"ref", context.key.name.value}, {"amount", event.amount.minor()}}}};
        return effects;
    }

    /// Empty if there is none.
    std::string doubtAbout(const Context& context, const Original& order) const {
        if (event.source != ProviderEvent::Source::Provider) {
            return Phrase::of("It is known only from a bill.");
        }
        if (order.standing.isPaid()) {
            const Original first = Original::find(context, order.standing.endedBy.value());
            if (isFromBill(*first.voucher, first.posting)) {
                return Phrase::of("The order's first payment was booked from a bill.");
            }
        }
        if (event.refundedSince || !earlyEvents(context.rows, channel, event).empty()) {
            return Phrase::of("The provider has given some of it back already.");
        }
        return {};
    }

    Effects suspend(const Context& context, const std::string& code, const std::string& detail) const {
        return {.legs = {{platformAccount("suspense"), event.amount}},
                .standings = {{.voucher = context.seq,
                               .state = std::string(states::inSuspense),
                               .exception = {{code, detail}}}},
                .details = {{"result", code}}};
    }
};

} // namespace

std::shared_ptr<const Rule> paymentRule(const ChannelName& channel, const ProviderEvent& event) {
    return std::make_shared<const Payment>(channel, event);
}

} // namespace counterfoil::rules
