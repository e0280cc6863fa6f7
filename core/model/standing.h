#pragma once

#include "core/model/ids.h"
#include "core/model/json.h"
#include "core/model/money.h"
#include "core/model/time.h"

#include <algorithm>
#include <map>

namespace counterfoil {

/// The states of the kinds that live on after they are posted.
namespace states {
// Any voucher that has been undone.
inline constexpr std::string_view reversed = "reversed";
// An order only moves forward. A refund or payout can also be `failed`.
inline constexpr std::string_view created = "created";
inline constexpr std::string_view failed = "failed";
inline constexpr std::string_view paid = "paid";
inline constexpr std::string_view refunded = "refunded";
inline constexpr std::string_view closed = "closed";
// A hold.
inline constexpr std::string_view held = "held";
inline constexpr std::string_view captured = "captured";
inline constexpr std::string_view released = "released";
inline constexpr std::string_view expired = "expired";
// A refund through a provider.
inline constexpr std::string_view pending = "pending";
inline constexpr std::string_view succeeded = "succeeded";
// A payout.
inline constexpr std::string_view requested = "requested";
inline constexpr std::string_view paidOut = "paid_out";
// A payment that no order could take. It ends `refunded` or `resolved`.
inline constexpr std::string_view inSuspense = "in_suspense";
inline constexpr std::string_view refunding = "refunding";
inline constexpr std::string_view resolved = "resolved";
// An exception is `open`, `refunding` or `resolved`.
inline constexpr std::string_view open = "open";
// A message in the outbox is `pending`, `done` or `failed`.
inline constexpr std::string_view done = "done";
} // namespace states

/// Something about a voucher that staff should know. Merchants are not shown it.
struct StaffException {
    std::string code;
    std::string detail;
    /// Only one that is `open` needs a person.
    std::string state{states::open};

    friend bool operator==(const StaffException&, const StaffException&) = default;
};

/// What has become of a voucher since it was posted. Each later voucher that changes it records the new standing in
/// its own posting, so the journal alone rebuilds it.
struct Standing {
    /// The voucher that this is about.
    Seq voucher;
    /// How often it has changed: the guard for the next change.
    std::int64_t revision = 0;
    std::string state = "posted";
    /// Stock given back so far.
    std::map<Sku, Quantity> itemsReturned;
    /// Refunds accepted and not failed, those of them that the provider has confirmed, and the fee returned with them.
    Money refunded;
    Money refundsConfirmed;
    Money feeReturned;
    /// Chargebacks that have not been won.
    Money chargedBack;
    /// How many refunds of an order its provider has been sent or has made, however they ended.
    std::int64_t providerRefunds = 0;
    /// The voucher that paid, closed, captured or otherwise ended this one, and why, where that needs saying.
    std::optional<OrderNo> endedBy;
    std::string reason;
    /// Only while it can still expire.
    std::optional<Instant> expiresAt;
    std::optional<StaffException> exception;

    /// For an order: whether a payment was applied to it.
    bool isPaid() const { return state == states::paid || state == states::refunded; }
    /// What can still be given back of the money that was paid.
    Money left(Money paid) const { return std::max(paid - refunded - chargedBack, Money()); }
    friend bool operator==(const Standing&, const Standing&) = default;
};

json::object toJson(const Standing& standing);
Standing standingFromJson(const json::value& value);

} // namespace counterfoil
