#include "core/rules/refund_limits.h"

#include "core/model/phrase.h"
#include "core/model/provider.h"

namespace counterfoil::rules {

void requireProviderRefunds(const Context& context, const Original& order, const Original& payment) {
    constexpr std::chrono::days wechatTerm(365);
    constexpr std::int64_t wechatRefunds = 50;
    const Instant paidAt = parseInstant(payment.posting.detail("provider_time")).value_or(payment.voucher->postedAt);
    const bool tooOld = context.now - paidAt > wechatTerm;
    // The channel is read last, since few refunds get that far.
    if ((!tooOld && order.standing.providerRefunds < wechatRefunds) ||
        context.rows.channelType(ChannelName(payment.posting.detail("channel"))) != "wechat") {
        return;
    }
    throw Failure(providerRefused,
                  tooOld ? Phrase::of("WeChat Pay refunds a payment for %1 days, and this one is from %2.",
                                      wechatTerm.count(), formatDate(context.book.zone.dateOf(paidAt)))
                         : Phrase::of("WeChat Pay makes at most %1 refunds of one order.", wechatRefunds));
}

} // namespace counterfoil::rules
