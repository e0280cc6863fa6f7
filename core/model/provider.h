#pragma once

#include "core/model/json.h"
#include "core/model/kinds.h"
#include "core/model/provider_ids.h"
#include "core/model/voucher.h"
#include "core/values/ids.h"
#include "core/values/message.h"
#include "core/values/money.h"
#include "core/values/problem.h"
#include "core/values/time.h"

#include <optional>
#include <string>

namespace counterfoil {

/// Whether the text can be a number in a provider's message. Providers follow no rule of ours in making them.
bool isProviderNumber(std::string_view text);
inline const Message providerNumberRule = Message::of("1-128 bytes with no control characters");

/// The platform's account for what a channel's provider owes it.
AccountKey clearingAccountOf(const ChannelName& channel);
bool isClearingAccount(const AccountKey& account);

/// A provider will not do it, and would not if it were asked again.
inline constexpr Code providerRefused{"provider_refused", 422};

/// Something that a provider has told us, by callback, in an answer or in a bill.
struct ProviderEvent {
    enum class Type {
        PaymentSucceeded,
        PaymentFailed,
        /// Of a refund of ours, or of one that was made at the provider.
        RefundSucceeded,
        RefundFailed,
        /// The refund will go no further until a person acts.
        RefundStuck,
        /// The provider paid the refund into the platform's bank account, and not to the buyer.
        RefundDiverted,
        ChargebackOpened,
        ChargebackWon,
        /// Properly signed, but meant for another app or seller.
        Misdirected,
    };
    /// Only the provider's own word is signed. A bill is a file that anyone may have changed, or mixed up.
    enum class Source { Provider, Bill, Staff };

    Type type = Type::PaymentSucceeded;
    OutTradeNo outTradeNo;
    TradeNo tradeNo;
    OutRefundNo outRefundNo;
    /// Empty if a bill gives none.
    ChargebackNo chargebackNo;
    /// The payment's, the refund's or the chargeback's.
    Money amount;
    Currency currency;
    /// What the provider charges for a chargeback.
    Money fee;
    /// For a payment: the provider has refunded some of it since, and does not say how much.
    bool refundedSince = false;
    /// The provider's time, if it gave one.
    std::optional<Instant> at;
    /// Why it failed, is stuck or is misdirected, for staff to read.
    Message reason;
    /// What the buyer was shown, if the provider repeats it.
    std::string description;
    /// The bytes that came, with the headers that their signature needs.
    std::string raw;
    /// The same, decrypted and decoded.
    json::object decoded;
    Source source = Source::Provider;

    bool isChargeback() const { return type == Type::ChargebackOpened || type == Type::ChargebackWon; }
};

/// False for a `payment` that takes a waiting one out of suspense, and for a refund that was paid from the bank: an
/// earlier voucher stands for what the provider did.
bool movedMoneyAtProvider(const Posting& posting);

/// Whether a voucher, read with its evidence, was booked from a bill.
bool isFromBill(const Voucher& voucher, const Posting& posting);

/// An event about a refund that went through a provider, with its numbers and amount filled in.
ProviderEvent refundEvent(const Voucher& refund, const Posting& posting);

/// The entry in Posting::numbers that a channel's payments and confirmed refunds share when the provider's time for
/// them falls on one of the book's days.
std::string providerDayNumber(const ChannelName& channel, Date day);

/// Starts the entry in Posting::numbers of a voucher whose amount an earlier one has put into the day's volume. No
/// provider's number can hold its tab.
inline constexpr std::string_view countedBeforePrefix = "counted\t";
/// That entry, by whose the earlier voucher is.
std::string countedBeforeNumber(MerchantId owner);

} // namespace counterfoil
