#include "core/rules/engine/original.h"
#include "core/rules/payments/event_rule.h"
#include "core/rules/payments/provider_numbers.h"
#include "core/values/message.h"

namespace counterfoil::rules {
namespace {

/// A provider could not reach the buyer, and paid a refund into the platform's bank account. The buyer is still owed,
/// so the refund stays pending until a person ends it.
class RefundDiverted : public EventRule {
public:
    using EventRule::EventRule;

    Effects decide(const Context& context) const override {
        Original refund = Original::of(context, findRefund(context.rows, event.outRefundNo));
        refund.standing.exception = {
            std::string(kinds::refundDiverted),
            Message::of("The provider paid it into the platform's bank account, and the buyer has nothing yet.")};
        Effects effects = refund.effects();
        effects.legs = {{platformAccount("bank"), -event.amount, true}, {clearingAccountOf(channel), event.amount}};
        effects.numbers = {event.outRefundNo.value};
        effects.outbox = {{OutboxChange::Act::Finish, topics::refund, refund.voucher->seq, channel.value}};
        return withMoney(context, std::move(effects));
    }
};

} // namespace

std::shared_ptr<const Rule> refundDivertedRule(const ChannelName& channel, const ProviderEvent& event) {
    return std::make_shared<const RefundDiverted>(channel, event);
}

} // namespace counterfoil::rules
