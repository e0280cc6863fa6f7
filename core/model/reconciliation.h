#pragma once

#include "core/model/provider.h"

#include <vector>

namespace counterfoil {

/// The letter starts the movement's item, which is stored.
enum class Movement : char { Payment = 'P', Refund = 'R', Chargeback = 'C', ChargebackWon = 'W' };

std::string_view wordOf(Movement movement);
bool isChargeback(Movement movement);
/// The number under which a chargeback is booked when its bill gives it none.
ChargebackNo unnumberedChargeback(const TradeNo& trade, Money amount);

/// A movement of money at a provider, as a bill or the book knows it.
struct Transaction {
    Movement movement = Movement::Payment;
    TradeNo tradeNo;
    OutTradeNo outTradeNo;
    OutRefundNo outRefundNo;
    /// Never negative, whichever way it moved.
    Money amount;
    /// The provider's time. A plain bill need not give it.
    std::optional<Instant> at;
    ChargebackNo chargebackNo;
    /// Tells apart movements that share a number, such as two chargebacks of one trade.
    int turn = 1;

    /// A refund's own number, or else the trade's.
    const std::string& number() const { return movement == Movement::Refund ? outRefundNo.value : tradeNo.value; }
    /// What a bill and the book are matched by: the movement and the number.
    std::string item() const;
};

struct BookedTransaction : Transaction {
    Seq seq;
    /// False for a refund as it was accepted; the provider's confirmation is a transaction of its own.
    bool moved = true;
    ChannelName channel;
    /// The provider's fee, where the voucher has booked it.
    Money fee;
};

/// A row of a bill, as it is remembered.
struct BilledItem {
    std::string item;
    /// Tells apart the rows that share an item.
    std::string variant;
    /// Always one of its bill's days.
    Date day;
    /// The same in the book's zone, where the provider keeps another.
    Date bookDay;
    /// Empty where the bill states none, and for a row that repeats another's number.
    std::optional<std::int64_t> fee;
    bool matched = false;
};

namespace differs {
inline constexpr std::string_view missingInBook = "missing_in_book";
inline constexpr std::string_view missingInBill = "missing_in_bill";
inline constexpr std::string_view inAmount = "amount_differs";

// What has become of a difference.
inline constexpr std::string_view open = "open";
/// A later bill or a late callback made the two sides agree.
inline constexpr std::string_view cleared = "cleared";
inline constexpr std::string_view booked = "booked";
inline constexpr std::string_view accepted = "accepted";
} // namespace differs

using BillId = Strong<struct BillIdTag, std::int64_t>;
using DifferenceId = Strong<struct DifferenceIdTag, std::int64_t>;

inline constexpr std::size_t maxDifferenceNoteBytes = 1024;

struct Difference {
    DifferenceId id;
    ChannelName channel;
    /// Empty once its bill has been withdrawn.
    std::optional<BillId> bill;
    std::string item;
    std::string outcome;
    /// The bill's side, or the book's where the bill has none.
    Transaction transaction;
    std::string variant;
    Date day;
    /// In the bill.
    std::optional<std::int64_t> line;
    std::optional<Money> bookAmount;
    std::optional<Seq> voucher;
    /// Why a row that the book lacks cannot be booked as it stands.
    Message obstacle;
    std::string state{differs::open};
    std::string note;
    std::string resolvedBy;
    std::optional<Instant> resolvedAt;

    bool bookable() const { return outcome == differs::missingInBook && obstacle.empty(); }
};

json::object toJson(const Difference& difference);

struct BillCounts {
    std::int64_t matched = 0;
    std::int64_t missingInBook = 0;
    std::int64_t missingInBill = 0;
    std::int64_t amountDiffers = 0;

    std::int64_t differences() const { return missingInBook + missingInBill + amountDiffers; }
};

/// Both days are inclusive.
struct DaySpan {
    Date first;
    Date last;
};

/// A bill that has been reconciled.
struct BillRecord {
    BillId id;
    ChannelName channel;
    Hash digest{};
    std::string fileName;
    std::string layout;
    /// Empty for a bill with no rows, unless someone named its days.
    std::optional<DaySpan> days;
    bool listsPayments = true;
    bool listsRefunds = true;
    BillCounts counts;
    std::string actor;
    Instant at;
    /// What approving its fees would post. Empty when none of them waits.
    std::optional<Money> feesWaiting;
};

json::object toJson(const BillRecord& bill);

} // namespace counterfoil
