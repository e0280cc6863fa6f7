#pragma once

#include "core/model/terms.h"
#include "core/values/message.h"

// A merchant's terms as people and the chain are told them.
namespace counterfoil {

/// `0.60%`, or `0.60% + 0.30`.
std::string shownFee(const Fee& fee, Currency currency);
/// `alipay 0.55%, wechat 0.60% + 0.30`.
std::string shownChannelFees(const OrderTerms& terms, Currency currency);
/// `alipay,wechat`; empty if all are allowed.
std::string shownChannels(const OrderTerms& terms);

/// Why the channel may not pay such a merchant's orders; empty if it may.
std::optional<Message> barTo(const ChannelName& channel, bool disabled, const OrderTerms& terms);

/// The subject of the settings that hold a channel's own fee.
Message channelFeeSubject(const MerchantCode& merchant, const ChannelName& channel);
/// The value that takes such a fee away.
inline constexpr std::string_view usualFeeWord = "usual";

} // namespace counterfoil
