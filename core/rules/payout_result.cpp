#include "core/model/phrase.h"
#include "core/rules/kinds.h"
#include "core/rules/limits.h"
#include "core/rules/original.h"
#include "core/rules/ref_rule.h"

namespace counterfoil::rules {
namespace {

/// Staff's word that the bank has paid a payout, or will not.
template <bool paid>
class PayoutResult : public RefRule {
public:
    using RefRule::RefRule;

    Effects decide(const Context& context) const override {
        Original payout = Original::find(context, ref());
        if (payout.voucher->kind != payoutKind.name) {
            payout.refuseAsNot(Phrase::of("a payout"));
        }
        payout.requireState({states::requested}, Code::WrongState);
        if (auto obstacle = paid ? fundsOf(context).obstacleToPayouts() : std::nullopt) {
            throw Failure(std::move(*obstacle));
        }
        payout.end(context, paid ? states::paidOut : states::failed);
        Effects effects = payout.effects();
        effects.legs = {
            {platformAccount("payouts_payable"), -payout.voucher->amount},
            {paid ? platformAccount("bank") : balanceAccountOf(context.key.merchant), payout.voucher->amount}};
        return effects;
    }
};

} // namespace

const Kind payoutPaidKind{"payout_paid", Origin::Platform, parseAs<PayoutResult<true>>};
const Kind payoutFailedKind{"payout_failed", Origin::Platform, parseAs<PayoutResult<false>>};

} // namespace counterfoil::rules
