#pragma once

#include "core/values/ids.h"

namespace counterfoil {

using ChannelName = Strong<struct ChannelNameTag, std::string>;
/// Our number for an order, as providers know it.
using OutTradeNo = Strong<struct OutTradeNoTag, std::string>;
/// Our number for a refund, as providers know it.
using OutRefundNo = Strong<struct OutRefundNoTag, std::string>;
/// The provider's number for a payment.
using TradeNo = Strong<struct TradeNoTag, std::string>;
/// The provider's number for a buyer's dispute of a payment.
using ChargebackNo = Strong<struct ChargebackNoTag, std::string>;

} // namespace counterfoil
