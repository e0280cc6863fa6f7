#include "core/rules/payments/paying.h"

#include "core/model/kinds.h"
#include "core/rules/ledger/reservation.h"

namespace counterfoil::rules {

bool canHold(Rows& rows, const AccountKey& account, Money amount) {
    const Account* row = rows.account(account);
    return row != nullptr && WideSum{row->balance.minor()} + amount.minor() <= maxExact;
}

Effects payOrder(const Context& context, Original& order) {
    const Money amount = order.voucher->amount;
    const Money fee = amount.share(context.rows.merchant(context.key.merchant).feeBps, maxFeeBps);
    order.standing.feeReturned = fee.share(order.standing.refunded.minor(), amount.minor());
    order.end(context, OrderState::Paid);
    Effects effects = endReservation(order, Reserved::Take);
    effects.legs = {{order.account(&Details::account), order.standing.left(amount)}};
    if (const Money kept = fee - order.standing.feeReturned; kept != Money()) {
        effects.legs.insert(effects.legs.end(),
                            {{balanceAccountOf(context.key.merchant), -kept, true}, {platformAccount("fees"), kept}});
    }
    effects.details = {.result = PaymentResult::Paid, .fee = fee};
    return effects;
}

std::optional<FollowOn> payingFromSuspense(Rows& rows, const Voucher& payment, const VoucherKey& order, Money amount,
                                           const AccountKey& account) {
    if (payment.kind != kinds::payment || payment.key.merchant != platform || payment.amount != amount ||
        rows.standing(payment.seq).state != SuspenseState::InSuspense || !canHold(rows, account, amount)) {
        return std::nullopt;
    }
    return FollowOn{OrderNo(payment.key.name.value + "/applied"),
                    kinds::payment,
                    {{"ref", order.name.value}, {"payment", payment.key.name.value}}};
}

} // namespace counterfoil::rules
