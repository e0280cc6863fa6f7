#pragma once

#include "core/audit/number_check.h"
#include "core/values/problem.h"

#include <map>
#include <unordered_map>

namespace counterfoil::audit {

/// A seq and the hash that it had when someone was told of it, as on any receipt.
struct Checkpoint {
    Seq seq;
    Hash hash{};

    /// Reads SEQ:HASH; throws the Failure `invalid_request`.
    static Checkpoint parse(std::string_view text);
};

/// The book is not whole. The message names the first bad voucher.
class Fault : public WordedError {
public:
    Fault(const Voucher& voucher, const Message& what);
    /// For a voucher that is not to hand, such as a missing one.
    Fault(Seq seq, const Message& what);

    Seq seq() const { return seq_; }

private:
    Seq seq_;
};

/// Goes through vouchers in order, and rebuilds the chain, the balances and the stock from them alone.
class Replay {
public:
    struct AccountState {
        AccountKey key;
        Currency currency;
        Money balance;
        Money held;
        Seq lastVoucher;
    };

    struct ItemState {
        ItemKey key;
        StockLevel stock;
        Seq lastVoucher;
    };

    /// `start` is the voucher before the first to be added.
    Replay(Checkpoint start, const std::vector<Checkpoint>& checkpoints);

    /// Opening figures, for a replay that does not start at the first voucher. False if the id has some already.
    bool open(AccountId id, AccountState state) { return accounts_.emplace(id, std::move(state)).second; }
    bool open(ItemId id, ItemState state) { return items_.emplace(id, std::move(state)).second; }

    /// Throws a Fault unless the voucher follows from those before it.
    Posting add(const Voucher& voucher, Posting (*decode)(std::string_view) = decodePosting);
    /// Throws a Fault if an order number came twice, or the vouchers ended before a checkpoint.
    void finish();

    /// The last day of the months that the vouchers so far have closed.
    std::optional<Date> closedThrough() const { return closedThrough_; }
    const Checkpoint& last() const { return last_; }
    const std::unordered_map<AccountId, AccountState>& accounts() const { return accounts_; }
    const std::unordered_map<ItemId, ItemState>& items() const { return items_; }

private:
    void followLine(const Voucher& voucher, const Line& line, Money AccountState::* figure);
    void followMove(const Voucher& voucher, const StockMove& move);

    Checkpoint last_;
    bool fromTheStart_ = last_.seq == Seq(0);
    std::optional<Date> closedThrough_;
    std::multimap<Seq, Hash> checkpoints_;
    NumberCheck numbers_;
    std::unordered_map<AccountId, AccountState> accounts_;
    std::unordered_map<ItemId, ItemState> items_;
};

} // namespace counterfoil::audit
