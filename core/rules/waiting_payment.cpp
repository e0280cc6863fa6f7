#include "core/rules/kinds.h"
#include "core/rules/paying.h"
#include "core/rules/ref_rule.h"

namespace counterfoil::rules {
namespace {

/// A payment that came before its order leaves suspense and pays it. To the merchant this is the order's payment, so it
/// has that kind.
class WaitingPayment : public RefRule {
public:
    explicit WaitingPayment(Source& source)
        : RefRule(source), payment_{platform, source.orderNo(source.members.required("payment"))} {}

    Effects decide(const Context& context) const override {
        Original order = Original::find(context, ref());
        Original payment = Original::of(context, context.rows.voucher(payment_));
        order.standing.refunded = payment.standing.refunded;
        order.standing.refundsConfirmed = payment.standing.refundsConfirmed;
        order.standing.chargedBack = payment.standing.chargedBack;
        payment.end(context, states::resolved);
        payment.standing.exception->state = states::resolved;

        const Money paid = payment.voucher->amount;
        Effects effects = payOrder(context, order);
        effects.amount = paid;
        effects.legs.insert(effects.legs.begin(), {platformAccount("suspense"), -order.standing.left(paid), true});
        effects.standings.push_back(payment.standing);
        effects.numbers = {payment.posting.detail("trade_no"), payment.voucher->number(),
                           countedBeforeNumber(platform)};
        effects.outbox = {{OutboxChange::Act::Hasten, topics::trade, order.voucher->seq}};
        effects.details["from_suspense"] = true;
        effects.details["out_trade_no"] = order.posting.detail("out_trade_no");
        for (const char* name : {"channel", "trade_no", "provider_time"}) {
            effects.details[name] = payment.posting.detail(name);
        }
        if (isFromBill(*payment.voucher, payment.posting)) {
            effects.details["from_bill"] = true;
        }
        return effects;
    }

private:
    VoucherKey payment_;
};

} // namespace

const Kind waitingPaymentKind{paymentKindName, Origin::Platform, parseAs<WaitingPayment>};

} // namespace counterfoil::rules
