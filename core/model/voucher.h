#pragma once

#include "core/model/book.h"
#include "core/model/outbox.h"
#include "core/model/posting.h"

#include <memory>

namespace counterfoil {

/// Fixes how a voucher is hashed and answered. Stored with each, so that a replay has the same bytes after an upgrade.
inline constexpr int currentVoucherFormat = 1;

/// One row of the journal, as it is stored and hashed.
struct Voucher {
    Seq seq;
    int format = currentVoucherFormat;
    Epoch epoch;
    VoucherKey key;
    MerchantCode merchantCode;
    std::string kind;
    Date date;
    Instant postedAt;
    /// Of all its lines.
    Currency currency;
    /// What the voucher is for: the sum of its debits, unless its kind names another figure.
    Money amount;
    std::string memo;
    /// The JSON request, byte for byte as it came.
    std::string request;
    /// The outside message that caused a voucher of the platform's, byte for byte.
    std::string evidence;
    /// An encoded Posting.
    std::string posting;
    Hash hash{};

    /// The inside number, `voucher_no`.
    std::string number() const;
    /// Whether the platform made it: no merchant can send an order number with a `/`.
    bool byPlatform() const { return key.name.value.find('/') != std::string::npos; }
};

/// A new voucher, with its posting still decoded.
struct Posted {
    std::shared_ptr<const Voucher> voucher;
    Posting posting;
    /// Written in the same transaction, but no part of the chain.
    std::vector<OutboxChange> outbox;
    /// What the voucher's memo is the English of, if the platform wrote it. No part of the chain either.
    Message wordedMemo;
};

/// The part of an order's or a refund's amount that goes through a provider.
inline Money dueOf(const Voucher& voucher, const Posting& posting) {
    return posting.details.due.value_or(voucher.amount);
}

std::string voucherNumber(Epoch epoch, Seq seq);
/// The seq inside a voucher_no. Compare the voucher's number() to be sure that it is the one meant.
std::optional<Seq> seqOfNumber(std::string_view number);

} // namespace counterfoil
