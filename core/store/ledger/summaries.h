#pragma once

#include "core/model/voucher.h"
#include "core/store/engine/subtotals.h"
#include "core/store/ledger/head.h"
#include "core/store/ledger/stretch.h"

#include <functional>
#include <limits>
#include <map>

namespace counterfoil::store {

struct Sides {
    WideSum debit = 0;
    WideSum credit = 0;

    void add(Money change) { (change < Money() ? debit : credit) += std::abs(change.minor()); }
    WideSum net() const { return credit - debit; }
};

/// Stands for all of a merchant's own accounts together. Each voucher adds its net change to them, on one side.
inline constexpr AccountId merchantsAccounts{0};
/// Stands for what that net leaves out: money that went from one of a merchant's accounts to another, on both sides.
inline constexpr AccountId withinMerchant{std::numeric_limits<std::uint32_t>::max()};
/// Stands for all merchants and the platform together, so that the book's own figures take no longer with many
/// merchants.
inline constexpr MerchantId wholeBook{std::numeric_limits<std::uint32_t>::max()};

/// A correction that undoes a failed payout or refund has this before the failure's kind, in place of its own.
inline constexpr std::string_view undoingPrefix = "undo/";

struct FlowKey {
    MerchantId merchant;
    Date day;
    Currency currency;
    std::string kind;
    /// One of the platform's, merchantsAccounts or withinMerchant.
    AccountId account;

    bool ofPlatformAccount() const { return account != merchantsAccounts && account != withinMerchant; }
    /// The kind that the journal gives them.
    std::string kindOfVouchers() const;
    friend auto operator<=>(const FlowKey&, const FlowKey&) = default;
};

struct Flow : Sides {
    /// These are counted under merchantsAccounts alone.
    std::int64_t vouchers = 0;
    WideSum amount = 0;
    std::int64_t lines = 0;

    Flow& operator+=(const Flow& other);
};

using Flows = std::map<FlowKey, Flow>;

/// What the moves of one day changed of an item.
struct DayStock {
    WideSum onHand = 0;
    WideSum reserved = 0;
    std::int64_t moves = 0;
};

/// What some vouchers add to the day summaries.
struct Summary {
    std::map<std::pair<AccountId, Date>, Sides> totals;
    std::map<std::pair<ItemId, Date>, DayStock> stock;
    /// The change in held money.
    std::map<std::pair<AccountId, Date>, WideSum> holds;
    Flows flows;

    void add(const Voucher& voucher, const Posting& posting);
    std::size_t rows() const { return totals.size() + stock.size() + holds.size() + flows.size(); }
};

Seq lastSeqNow(Connection& db);
/// The last voucher that the stored summaries hold.
Seq summarisedUpTo(Connection& db);
bool summariesLag(Connection& db);
/// Stores the summaries of the next stretch of vouchers, in a transaction of its own that does not take the head lock.
/// Returns how far they now reach. Any number of processes may call it.
Seq summariseMore(Connection& db);
void dropSummaries(Connection& db);

/// Selects `item_id, day, on_hand, reserved, moves`: what the vouchers dated after `since` did to these items, from the
/// summaries and the moves after their mark. A day can come twice. It is one statement, so it needs no snapshot.
Sql stockDaysAfter(Date since, std::span<const ItemId> items);

/// What flowsOf keeps apart besides day, currency and account. What it does not is 0 or empty in the keys.
enum class FlowDetail { Book, Kind, MerchantAndKind };

/// The stored flows with the journal's tail added, so never stale. `only` names merchants; none is all.
Flows flowsOf(Snapshot& snapshot, FlowDetail detail, const Filter& dates, std::span<const MerchantId> only = {});

struct Volume {
    Date day;
    Currency currency;
    std::int64_t vouchers = 0;
    WideSum amount = 0;
};

/// In order of day and currency. It needs no postings, so the database adds up the tail far faster than flowsOf can.
/// Vouchers of the kinds `amountless` are counted, but add no amount.
std::vector<Volume> volumesOf(Snapshot& snapshot, const Filter& dates, std::optional<MerchantId> merchant,
                              const std::vector<std::string_view>& amountless);

/// The count and amount of the vouchers that meet the filter's dates, kind and currency. Call it in a snapshot.
std::vector<Subtotal> summarisedTotals(Connection& db, std::optional<MerchantId> merchant, const Filter& filter);
/// The count, debits and credits of those vouchers' lines.
std::vector<Subtotal> summarisedLines(Snapshot& snapshot, std::optional<MerchantId> merchant, const Filter& filter);

/// Adds to `flows` from the vouchers themselves, trusting no stored summary.
void addJournalFlows(Connection& db, Stretch stretch, FlowDetail detail, const Filter& dates,
                     std::span<const MerchantId> only, Flows& flows);

/// Passes on all that is stored, some rows at a time.
void scanSummaries(Connection& db, const std::function<void(const Summary&)>& visit);

} // namespace counterfoil::store
