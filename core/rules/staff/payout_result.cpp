#include "core/rules/engine/kinds.h"
#include "core/rules/engine/limits.h"
#include "core/rules/engine/original.h"
#include "core/rules/engine/ref_rule.h"
#include "core/values/message.h"

namespace counterfoil::rules {
namespace {

/// Staff's word that the bank has paid a payout, or will not.
template <bool paid>
class PayoutResult : public RefRule {
public:
    using RefRule::RefRule;

    Effects decide(const Context& context) const override {
        Original payout = Original::find(context, ref());
        if (payout.voucher->kind != kinds::payout) {
            payout.refuseAsNot(Message::of("a payout"));
        }
        payout.requireState({PayoutState::Requested}, Code::WrongState);
        if (auto obstacle = paid ? fundsOf(context).obstacleToPayouts() : std::nullopt) {
            throw Failure(std::move(*obstacle));
        }
        payout.end(context, paid ? PayoutState::PaidOut : PayoutState::Failed);
        Effects effects = payout.effects();
        effects.legs = {
            {platformAccount("payouts_payable"), -payout.voucher->amount},
            {paid ? platformAccount("bank") : balanceAccountOf(context.key.merchant), payout.voucher->amount}};
        return effects;
    }
};

} // namespace

std::shared_ptr<const Rule> parsePayoutPaid(Source& source) {
    return std::make_shared<const PayoutResult<true>>(source);
}

std::shared_ptr<const Rule> parsePayoutFailed(Source& source) {
    return std::make_shared<const PayoutResult<false>>(source);
}

} // namespace counterfoil::rules
