#pragma once

#include "gui/screens/common.h"

// The forms for what a merchant's orders are subject to.
namespace counterfoil::gui {

/// Staff think in percent, and two decimals of that are the API's basis points.
Field feeField(qint64 bps);

/// For the list of merchants: fees, and the other terms.
std::vector<ListAction> termsActions(Desk& desk);
/// For the list of channels: disabling and enabling.
std::vector<ListAction> channelStateActions(Desk& desk);
/// For the list of orders.
ListAction orderRefundAction(Desk& desk);

} // namespace counterfoil::gui
