#pragma once

#include "core/model/ids.h"
#include "core/model/json.h"
#include "core/model/money.h"
#include "core/model/phrase.h"
#include "core/model/problem.h"
#include "core/model/time.h"
#include "core/model/voucher.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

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

/// Whether the text can be a number in a provider's message. Providers follow no rule of ours in making them.
bool isProviderNumber(std::string_view text);
inline constexpr std::string_view providerNumberRule = Phrase::of("1-128 bytes with no control characters");

/// The platform's account for what a channel's provider owes it.
AccountKey clearingAccountOf(const ChannelName& channel);

/// A provider will not do it, and would not if it were asked again.
inline constexpr Code providerRefused{"provider_refused", 422};

/// A key or secret that has been replaced, and still counts for a time.
struct RetiredKey {
    /// Empty unless the provider names its keys.
    std::string id;
    std::string text;
    Instant until;
};

/// How to talk to a payment provider. Which members count depends on the type.
struct ChannelSettings {
    /// `wechat`, `alipay` or `generic`.
    std::string type;
    /// The provider's API. For a generic channel, where the checkout takes refund requests, if it does.
    std::string url;
    /// This channel's callback address, as the provider reaches it.
    std::string notifyUrl;
    std::string appId;
    /// WeChat's `mchid`, or Alipay's `seller_id`.
    std::string sellerId;
    /// The serial number of our certificate at WeChat.
    std::string serial;
    /// The text of the provider's public keys or certificates. WeChat's go by their id or serial number.
    std::map<std::string, std::string> providerKeys;
    /// Secret: the text of our private key.
    std::string privateKey;
    /// Secret: WeChat's APIv3 key, or a generic channel's `whsec_…`.
    std::string secret;
    /// What the platform has signed for at Alipay; empty for its usual product.
    std::string productCode;
    std::vector<RetiredKey> retiredProviderKeys;
    /// Secret.
    std::vector<RetiredKey> retiredSecrets;
};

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
    std::string reason;
    /// What the buyer was shown, if the provider repeats it.
    std::string description;
    /// The bytes that came, with the headers that their signature needs.
    std::string raw;
    /// The same, decrypted and decoded.
    json::object decoded;
    Source source = Source::Provider;

    bool isChargeback() const { return type == Type::ChargebackOpened || type == Type::ChargebackWon; }
};

// The kinds that providers' events become.
inline constexpr std::string_view paymentKindName = "payment";
inline constexpr std::string_view paymentFailedKindName = "payment_failed";
inline constexpr std::string_view refundSucceededKindName = "refund_succeeded";
inline constexpr std::string_view refundFailedKindName = "refund_failed";
inline constexpr std::string_view refundDivertedKindName = "refund_diverted";
inline constexpr std::string_view refundOutsideKindName = "refund_outside";
inline constexpr std::string_view chargebackOpenedKindName = "chargeback_opened";
inline constexpr std::string_view chargebackWonKindName = "chargeback_won";
inline constexpr std::string_view noticeKindName = "notice";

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
