#pragma once

#include "core/model/json.h"
#include "core/model/provider_ids.h"
#include "core/model/shares.h"
#include "core/model/states.h"
#include "core/values/money.h"
#include "core/values/time.h"

#include <optional>
#include <vector>

namespace counterfoil {

/// Whether a payment paid its order, or else why it went to suspense. The latter is the code of its exception too.
enum class PaymentResult {
    Paid,
    UnknownOrder,
    LatePayment,
    SecondPayment,
    WrongAmount,
    AccountFull,
    WrongChannel,
    Unfunded
};
template <>
inline constexpr auto storedWords<PaymentResult> =
    wordList("paid", "unknown_order", "late_payment", "second_payment", "wrong_amount", "account_full", "wrong_channel",
             "unfunded");

/// A line that a hold's capture will post, beside the balance that has not moved yet.
struct PromisedLine {
    AccountName account;
    Money change;
    Money balance;
};

/// What a voucher knows beyond its lines and moves. Each is empty for the kinds that do not have it.
struct Details {
    // An order or a hold.
    std::optional<Instant> expiresAt;
    /// Where an order's payment goes.
    AccountName account;
    AccountName debitAccount;
    AccountName creditAccount;
    std::vector<PromisedLine> promised;

    // How a provider knows it.
    ChannelName channel;
    OutTradeNo outTradeNo;
    TradeNo tradeNo;
    OutRefundNo outRefundNo;
    ChargebackNo chargebackNo;
    std::optional<Instant> providerTime;

    std::optional<PaymentResult> result;
    /// Where a failed payment left its order.
    std::optional<OrderState> orderState;
    /// The platform's for a payment, the provider's for a chargeback.
    std::optional<Money> fee;
    std::optional<Money> feeReturned;
    /// For a refund through a provider: the amount of its payment.
    std::optional<Money> paid;
    /// For a notice that keeps an event until its payment comes: the kind that the event is to become.
    std::string waitsAs;

    // The parts of an order, or of what a later voucher paid, took back or restored of it.
    /// The part of an order or a refund that goes through a provider.
    std::optional<Money> due;
    std::vector<Funding> funding;
    std::vector<Split> splits;
    std::optional<std::chrono::seconds> releaseAfter;
    std::optional<Instant> heldUntil;
    /// For a share, and what follows it: the order that it is of.
    MerchantCode fromMerchant;
    OrderNo fromOrderNo;
    /// A share moved because of a dispute, and not of a refund.
    bool chargeback = false;

    bool fromBill = false;
    bool byStaff = false;
    /// A payment that came before its order, and now pays it.
    bool fromSuspense = false;
    /// A refund that the provider had put into the platform's bank account.
    bool paidFromBank = false;
};

/// The members that a posting stores and its receipt shows.
json::object toJson(const Details& details);
Details detailsFromJson(const json::object& object);

} // namespace counterfoil
