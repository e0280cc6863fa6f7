#include "core/reconcile/matching.h"

#include "core/reconcile/other_channels.h"
#include "core/values/message.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace counterfoil::reconcile {
namespace {

/// A booked transaction, and the one row of the bill that stands for it.
struct Claim {
    const BookedTransaction* booked = nullptr;
    const BillRow* row = nullptr;
    /// The refund as it was accepted.
    const BookedTransaction* promised = nullptr;
};

/// Of several rows with one number, the first that agrees best with the book is the booked one.
int agreementOf(const BillRow& row, const Claim& claim) {
    if (claim.booked == nullptr || !ofOneOrder(row, *claim.booked)) {
        return 0;
    }
    return row.amount == claim.booked->amount ? 2 : 1;
}

/// The trades that the book or the bill has a payment for, among those of which the bill has anything else.
std::unordered_set<std::string> tradesPaid(const Bill& bill, const std::vector<BookedTransaction>& booked) {
    std::unordered_set<std::string> wanted;
    for (const BillRow& row : bill.rows) {
        if (row.movement != Movement::Payment) {
            wanted.insert(row.tradeNo.value);
        }
    }
    std::unordered_set<std::string> paid;
    const auto note = [&](const Transaction& one) {
        if (one.movement == Movement::Payment && wanted.contains(one.tradeNo.value)) {
            paid.insert(one.tradeNo.value);
        }
    };
    std::ranges::for_each(booked, note);
    std::ranges::for_each(bill.rows, note);
    return paid;
}

Message obstacleTo(const BillRow& row, const Claim& claim, const std::unordered_set<std::string>& paid) {
    if (row.otherChannel) {
        return belongsElsewhere(*row.otherChannel);
    }
    if (claim.row != &row) {
        return Message::of("Another row of the bill has this number, and a number is booked once.");
    }
    if (const BookedTransaction* known = claim.booked != nullptr ? claim.booked : claim.promised;
        known != nullptr && !ofOneOrder(row, *known)) {
        return Message::of("The book has this number for another order.");
    }
    if (row.unsettled) {
        return Message::of("The bill does not show this refund as completed.");
    }
    if (row.amount == Money()) {
        return Message::of("The row moves no money.");
    }
    if (row.movement == Movement::Payment) {
        const bool usable = isProviderNumber(row.tradeNo.value) && isProviderNumber(row.outTradeNo.value);
        return usable ? Message() : Message::of("The row has no usable trade or order number.");
    }
    if (claim.promised != nullptr) {
        return claim.promised->amount == row.amount ? Message()
                                                    : Message::of("The book has this refund for another amount.");
    }
    if (!isProviderNumber(row.number())) {
        return Message::of("The row has no usable refund number.");
    }
    return paid.contains(row.tradeNo.value)
               ? Message()
               : Message::of("The book has no payment with this trade number on this channel.");
}

/// What is left to accrue of the row's fee. A chargeback's callback may have brought it already.
std::optional<std::int64_t> feeToAccrue(const BillRow& row, const Claim& claim, Currency currency) {
    if (claim.row != &row || !row.fee || row.otherChannel) {
        return std::nullopt;
    }
    const Money booked = claim.booked != nullptr ? claim.booked->fee : Money();
    return *row.fee == 0 ? 0 : *row.fee - asFee(booked, currency);
}

} // namespace

bool ofOneOrder(const Transaction& row, const Transaction& booked) {
    return row.outTradeNo.value.empty() || booked.outTradeNo.value.empty() || row.outTradeNo == booked.outTradeNo;
}

Matching match(const Bill& bill, DaySpan days, const std::vector<BookedTransaction>& booked, const BookInfo& book) {
    std::unordered_map<std::string, Claim> claims;
    for (const BookedTransaction& transaction : booked) {
        Claim& claim = claims[transaction.item()];
        (transaction.moved ? claim.booked : claim.promised) = &transaction;
    }
    for (const BillRow& row : bill.rows) {
        Claim& claim = claims[row.item()];
        if (claim.row == nullptr || agreementOf(row, claim) > agreementOf(*claim.row, claim)) {
            claim.row = &row;
        }
    }

    const std::unordered_set<std::string> paid = tradesPaid(bill, booked);
    const Instant start = bill.zone.startOf(days.first);
    const Instant end = bill.zone.startOf(days.last + std::chrono::days(1)) - std::chrono::milliseconds(1);
    Matching matching;
    std::unordered_map<std::string, int> seen;
    for (const BillRow& row : bill.rows) {
        // Refunds made outside the book can share a number across trades.
        const std::string trade = row.movement == Movement::Refund ? row.tradeNo.value : "";
        const Claim& claim = claims.at(row.item());
        const BookedTransaction* booking = claim.row == &row ? claim.booked : nullptr;
        const BookedTransaction* other = booking != nullptr && ofOneOrder(row, *booking) ? booking : nullptr;
        const Instant at = row.at.value_or(booking != nullptr ? booking->at.value() : end);
        const Instant within = std::clamp(at, start, end);
        BilledItem item{row.item(), trade + '#', bill.zone.dateOf(within), book.zone.dateOf(within),
                        feeToAccrue(row, claim, book.currency)};
        item.variant += std::to_string(++seen[item.item + '/' + trade]);
        item.matched = other != nullptr && other->amount == row.amount;
        ++(item.matched       ? matching.counts.matched
           : other != nullptr ? matching.counts.amountDiffers
                              : matching.counts.missingInBook);
        if (!item.matched) {
            matching.differences.push_back(
                {.item = item.item,
                 .outcome = std::string(other != nullptr ? differs::inAmount : differs::missingInBook),
                 .transaction = static_cast<const Transaction&>(row),
                 .variant = item.variant,
                 .day = book.zone.dateOf(at),
                 .line = row.line,
                 .bookAmount = booking != nullptr ? std::optional(booking->amount) : std::nullopt,
                 .voucher = booking != nullptr ? std::optional(booking->seq) : std::nullopt,
                 .obstacle = other != nullptr ? Message() : obstacleTo(row, claim, paid)});
        }
        matching.billed.push_back(std::move(item));
    }

    // Many providers bill chargebacks apart, so only a bill that has one is taken to list them all.
    const bool listsChargebacks = std::ranges::any_of(bill.rows, isChargeback, &BillRow::movement);
    for (const BookedTransaction& one : booked) {
        const Claim& claim = claims.at(one.item());
        const bool expected = isChargeback(one.movement)         ? listsChargebacks
                              : one.movement == Movement::Refund ? bill.listsRefunds
                                                                 : bill.listsPayments;
        if (claim.row == nullptr && claim.booked == &one && expected && one.at >= start && one.at <= end) {
            matching.unlisted.push_back(missingInBill(one, one.seq, book.zone.dateOf(one.at.value())));
        }
    }
    return matching;
}

Difference missingInBill(const Transaction& booked, Seq voucher, Date day) {
    return {.item = booked.item(),
            .outcome = std::string(differs::missingInBill),
            .transaction = booked,
            .day = day,
            .bookAmount = booked.amount,
            .voucher = voucher};
}

} // namespace counterfoil::reconcile
