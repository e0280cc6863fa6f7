#pragma once

#include "core/store/payments/tracked.h"

// Orders, refunds and payouts as they are now, as JSON for their merchant. Each needs its voucher's request.
namespace counterfoil::api {

std::string showOrder(const store::Tracked& order);
std::string showRefund(const store::Tracked& refund);
std::string showPayout(const store::Tracked& payout);

/// What is still held of the merchant's own part of an order, or of a share.
Money heldOf(const Standing& standing);

} // namespace counterfoil::api
