#pragma once

#include <string_view>

/// The kinds of voucher that code refers to by name. core/rules/engine/kinds.h has the table of all, with their traits.
namespace counterfoil::kinds {
inline constexpr std::string_view transfer = "transfer";
inline constexpr std::string_view restock = "restock";
inline constexpr std::string_view reversal = "reversal";
inline constexpr std::string_view voided = "void";
inline constexpr std::string_view order = "order";
inline constexpr std::string_view close = "close";
inline constexpr std::string_view refund = "refund";
inline constexpr std::string_view confirm = "confirm";
inline constexpr std::string_view share = "share";
inline constexpr std::string_view shareReturned = "share_returned";
inline constexpr std::string_view shareRestored = "share_restored";
inline constexpr std::string_view proceedsFreed = "proceeds_freed";
inline constexpr std::string_view hold = "hold";
inline constexpr std::string_view expiry = "expiry";
inline constexpr std::string_view payout = "payout";
inline constexpr std::string_view payoutPaid = "payout_paid";
inline constexpr std::string_view payoutFailed = "payout_failed";
inline constexpr std::string_view payoutReturned = "payout_returned";
inline constexpr std::string_view resolution = "resolution";
inline constexpr std::string_view settlement = "settlement";
inline constexpr std::string_view channelFees = "channel_fees";
inline constexpr std::string_view manual = "manual";
inline constexpr std::string_view correction = "correction";
inline constexpr std::string_view adjustment = "adjustment";
inline constexpr std::string_view opening = "opening";
inline constexpr std::string_view setting = "setting";
inline constexpr std::string_view restore = "restore";
inline constexpr std::string_view periodClose = "period_close";
inline constexpr std::string_view payment = "payment";
inline constexpr std::string_view paymentFailed = "payment_failed";
inline constexpr std::string_view refundSucceeded = "refund_succeeded";
inline constexpr std::string_view refundFailed = "refund_failed";
inline constexpr std::string_view refundDiverted = "refund_diverted";
inline constexpr std::string_view refundOutside = "refund_outside";
inline constexpr std::string_view chargebackOpened = "chargeback_opened";
inline constexpr std::string_view chargebackWon = "chargeback_won";
inline constexpr std::string_view notice = "notice";
} // namespace counterfoil::kinds
