#pragma once

#include "core/model/holding.h"
#include "core/model/voucher.h"
#include "core/store/ledger/head.h"
#include "core/store/payments/tracked.h"

#include <unordered_map>
#include <variant>

namespace counterfoil::api {

/// The one thing that a lookup is about.
using Subject = std::variant<VoucherKey, AccountKey, ItemKey>;

/// The rows of one snapshot that lookups ask for. Those of many can be read together; any other is read when asked for.
class SnapshotRows {
public:
    class Shared : public std::exception {};

    explicit SnapshotRows(store::Snapshot& snapshot) : snapshot_(snapshot) {}

    /// Leaves out large vouchers, which would hold up the others.
    void readAhead(const std::vector<Subject>& subjects);
    bool holds(const Subject& subject) const;
    /// For a lookup that must make queries of its own. Throws Shared if other callers wait for the same snapshot.
    void requireUnshared() const;

    std::optional<Voucher> voucher(const VoucherKey& key);
    Standing standing(Seq voucher);
    /// These three throw the Failure `not_found`.
    store::Tracked order(const VoucherKey& key);
    Account account(const AccountKey& key);
    Item item(const ItemKey& key);
    const Funds& funds(MerchantId merchant);
    store::Snapshot& snapshot() { return snapshot_; }
    store::Connection& db() { return snapshot_.db; }

private:
    store::Snapshot& snapshot_;
    bool areShared_ = false;
    std::unordered_map<VoucherKey, Voucher> vouchers_;
    std::unordered_map<AccountKey, Account> accounts_;
    std::unordered_map<ItemKey, Item> items_;
    // Few lookups need these, so the first that does reads them for all.
    std::unordered_map<Seq, Standing> standings_;
    std::map<MerchantId, Funds> funds_;
};

} // namespace counterfoil::api
