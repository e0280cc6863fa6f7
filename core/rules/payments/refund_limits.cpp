#include "core/rules/payments/refund_limits.h"

#include "core/rules/payments/trade.h"

#include <algorithm>

namespace counterfoil::rules {

void requireProviderRefunds(const Context& context, const Original& order, const Original& payment) {
    const Instant paidAt = payment.posting.details.providerTime.value_or(payment.voucher->postedAt);
    const channels::RefundHistory history{context.now - paidAt, context.book.zone.dateOf(paidAt),
                                          order.standing.providerRefunds};
    const auto objects = [&](const channels::ProviderType* type) {
        return type->refundObstacle != nullptr && !type->refundObstacle(history).empty();
    };
    // The channel is read last, since few refunds get that far.
    if (std::ranges::none_of(channels::providerTypes(), objects)) {
        return;
    }
    if (const channels::ProviderType* type = &providerOf(context.rows, payment.posting.details.channel);
        objects(type)) {
        throw Failure(providerRefused, type->refundObstacle(history));
    }
}

} // namespace counterfoil::rules
