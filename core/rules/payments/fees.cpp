#include "core/rules/payments/fees.h"

#include <algorithm>

namespace counterfoil::rules {

Money returnFee(const Context& context, Standing& order, Money paid, std::vector<Leg>& legs) {
    const Money fee = Original::find(context, order.endedBy.value()).posting.details.fee.value();
    if (fee == Money()) {
        return fee;
    }
    // After a failed refund, more than the fair share may have been returned already.
    const Money fair = fee.share(std::min(order.refunded, paid).minor(), paid.minor());
    const Money due = std::max(fair - order.feeReturned, Money());
    order.feeReturned += due;
    if (due != Money()) {
        legs.insert(legs.end(), {{platformAccount("fees"), -due}, {balanceAccountOf(context.key.merchant), due}});
    }
    return due;
}

} // namespace counterfoil::rules
