#pragma once

#include "core/model/provider.h"
#include "core/rules/engine/rule.h"

namespace counterfoil::rules {

/// The 32 letters and digits by which providers know the voucher being decided. They depend only on the book, the
/// merchant and the order number, so a refund that is posted again after a restore is still one refund to them.
std::string numberForProviders(char initial, const Context& context);

/// Null if there is none.
std::shared_ptr<const Voucher> firstOfKind(Rows& rows, const std::string& number, std::string_view kind);
std::shared_ptr<const Voucher> findOrder(Rows& rows, const OutTradeNo& number);
std::shared_ptr<const Voucher> findRefund(Rows& rows, const OutRefundNo& number);

/// The order number of a refund of a payment in suspense. The first has revision 0; each later one needs another.
OrderNo refundNumberOf(const OrderNo& payment, std::int64_t revision);

} // namespace counterfoil::rules
