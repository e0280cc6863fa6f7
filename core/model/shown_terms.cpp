#include "core/model/shown_terms.h"

#include "core/values/mention.h"
#include "core/values/problem.h"

namespace counterfoil {

std::string shownFee(const Fee& fee, Currency currency) {
    const std::string rate = formatDecimal(fee.bps, 2) + '%';
    return fee.fixed == Money() ? rate : rate + " + " + formatMoney(fee.fixed, currency);
}

std::string shownChannelFees(const OrderTerms& terms, Currency currency) {
    std::string shown;
    for (const auto& [channel, fee] : terms.channelFees) {
        shown.append(shown.empty() ? "" : ", ").append(channel.value).append(" ").append(shownFee(fee, currency));
    }
    return shown;
}

std::string shownChannels(const OrderTerms& terms) {
    std::string shown;
    for (const ChannelName& channel : terms.channels) {
        shown.append(shown.empty() ? "" : ",").append(channel.value);
    }
    return shown;
}

std::optional<Message> barTo(const ChannelName& channel, bool disabled, const OrderTerms& terms) {
    if (disabled) {
        return Message::of("Channel %1 is disabled.", quote(channel.value));
    }
    if (!terms.allows(channel)) {
        return Message::of("Channel %1 may not pay this merchant's orders.", quote(channel.value));
    }
    return std::nullopt;
}

Message channelFeeSubject(const MerchantCode& merchant, const ChannelName& channel) {
    return Message::list({mention(Nameable::Kind::Merchant, merchant.value), Message::verbatim(channel.value)}, " @ ");
}

} // namespace counterfoil
