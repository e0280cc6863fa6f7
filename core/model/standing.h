#pragma once

#include "core/model/json.h"
#include "core/model/states.h"
#include "core/values/ids.h"
#include "core/values/message.h"
#include "core/values/money.h"
#include "core/values/time.h"

#include <algorithm>
#include <map>

namespace counterfoil {

/// Something about a voucher that staff should know. Merchants are not shown it.
struct StaffException {
    std::string code;
    Message detail;
    ExceptionState state = ExceptionState::Open;
};

/// What has become of a voucher since it was posted. Each later voucher that changes it records the new standing in
/// its own posting, so the journal alone rebuilds it.
struct Standing {
    /// The voucher that this is about.
    Seq voucher;
    /// How often it has changed: the guard for the next change.
    std::int64_t revision = 0;
    LifeState state = VoucherState::Posted;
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
    Message reason;
    /// Only while it can still expire.
    std::optional<Instant> expiresAt;
    std::optional<StaffException> exception;

    /// For an order: whether a payment was applied to it.
    bool isPaid() const { return state == OrderState::Paid || state == OrderState::Refunded; }
    /// What can still be given back of the money that was paid.
    Money left(Money paid) const { return std::max(paid - refunded - chargedBack, Money()); }
};

/// As it is stored and hashed, with its sentences in English.
json::object toJson(const Standing& standing);
Standing standingFromJson(const json::value& value);

} // namespace counterfoil
