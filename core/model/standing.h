#pragma once

#include "core/model/json.h"
#include "core/model/shares.h"
#include "core/model/states.h"
#include "core/values/ids.h"
#include "core/values/message.h"
#include "core/values/money.h"
#include "core/values/time.h"

#include <algorithm>
#include <map>
#include <vector>

namespace counterfoil {

/// Something about a voucher that staff should know. Merchants are not shown it.
struct StaffException {
    std::string code;
    Message detail;
    ExceptionState state = ExceptionState::Open;
};

/// What one of the merchant's accounts paid of an order, and has been given back.
struct FundedPart {
    AccountName account;
    Money amount;
    Money refunded;
};

/// The money of a paid order or a share, while it is held.
struct HeldProceeds {
    AccountName account;
    /// What the account has had of it: the credit, less the fee and whatever went back.
    Money net;
    Instant until;
    /// A `confirm` cannot free it before this.
    Instant earliest;
    /// The account that was credited: the one that holds the money, unless an overdraft could have emptied it.
    AccountName credited = account;

    Money held() const { return std::max(net, Money()); }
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
    /// What went back to an order's funding is counted there.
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
    std::vector<FundedPart> funding;
    std::optional<HeldProceeds> proceeds;

    /// For an order: whether a payment was applied to it.
    bool isPaid() const { return state == OrderState::Paid || state == OrderState::Refunded; }
    /// What can still be given back of the money that was paid.
    Money left(Money paid) const { return std::max(paid - refunded - chargedBack, Money()); }
    Money fundingLeft() const;
    /// Through the provider and to the funding.
    Money refundedInAll() const;
    /// Counts amounts as gone back to the funding or, with a sign of -1, as taken again.
    void refundFunding(const std::vector<Funding>& parts, int sign);
    /// When it will expire, or its money be freed.
    std::optional<Instant> dueAt() const { return proceeds ? proceeds->until : expiresAt; }
};

/// As it is stored and hashed, with its sentences in English.
json::object toJson(const Standing& standing);
Standing standingFromJson(const json::value& value);

} // namespace counterfoil
