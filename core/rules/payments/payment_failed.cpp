#include "core/rules/engine/original.h"
#include "core/rules/payments/event_rule.h"
#include "core/rules/payments/provider_numbers.h"

namespace counterfoil::rules {
namespace {

/// A buyer tried to pay and could not. The order stays open for another try, and one that is past that stays as it is.
class PaymentFailed : public EventRule {
public:
    using EventRule::EventRule;

    Effects decide(const Context& context) const override {
        Effects effects{.numbers = {event.tradeNo.value}};
        if (const auto voucher = findOrder(context.rows, event.outTradeNo)) {
            Original order = Original::of(context, voucher);
            if (order.standing.state == OrderState::Created) {
                order.standing.state = OrderState::Failed;
                effects.standings = {order.standing};
            }
            effects.original = voucher;
            effects.details.orderState = storedAs<OrderState>(order.standing.state.word());
        }
        return described(context, std::move(effects));
    }
};

} // namespace

std::shared_ptr<const Rule> paymentFailedRule(const ChannelName& channel, const ProviderEvent& event) {
    return std::make_shared<const PaymentFailed>(channel, event);
}

} // namespace counterfoil::rules
