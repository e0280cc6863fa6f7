#include "server/api/snapshot_rows.h"

#include "core/model/kinds.h"
#include "core/store/ledger/accounts.h"
#include "core/store/ledger/holdings.h"
#include "core/store/ledger/items.h"
#include "core/store/ledger/vouchers.h"

#include <algorithm>

namespace counterfoil::api {
namespace {

template <class Key>
std::vector<Key> keysAmong(const std::vector<Subject>& subjects) {
    std::vector<Key> keys;
    for (const Subject& subject : subjects) {
        if (const Key* key = std::get_if<Key>(&subject)) {
            keys.push_back(*key);
        }
    }
    return keys;
}

template <class Key, class Row>
void keepByKey(std::unordered_map<Key, Row>& kept, std::vector<Row> rows) {
    for (Row& row : rows) {
        Row& slot = kept[row.key];
        slot = std::move(row);
    }
}

} // namespace

void SnapshotRows::readAhead(const std::vector<Subject>& subjects) {
    constexpr std::size_t largeVoucher = 8 * 1024;
    areShared_ = true;
    keepByKey(vouchers_, store::findVouchers(db(), keysAmong<VoucherKey>(subjects), largeVoucher));
    keepByKey(accounts_, store::findAccounts(db(), keysAmong<AccountKey>(subjects)));
    keepByKey(items_, store::findItems(db(), keysAmong<ItemKey>(subjects)));
}

bool SnapshotRows::holds(const Subject& subject) const {
    if (const auto* voucher = std::get_if<VoucherKey>(&subject)) {
        return vouchers_.contains(*voucher);
    }
    if (const auto* account = std::get_if<AccountKey>(&subject)) {
        return accounts_.contains(*account);
    }
    return items_.contains(std::get<ItemKey>(subject));
}

void SnapshotRows::requireUnshared() const {
    if (areShared_) {
        throw Shared();
    }
}

std::optional<Voucher> SnapshotRows::voucher(const VoucherKey& key) {
    const auto found = vouchers_.find(key);
    return found != vouchers_.end() ? found->second : store::findVoucher(db(), key);
}

store::Tracked SnapshotRows::order(const VoucherKey& key) {
    return store::requireTracked(voucher(key), key, kinds::order, [this](Seq seq) { return standing(seq); });
}

Account SnapshotRows::account(const AccountKey& key) {
    const auto found = accounts_.find(key);
    return found != accounts_.end() ? found->second : store::requireAccount(db(), key);
}

Item SnapshotRows::item(const ItemKey& key) {
    const auto found = items_.find(key);
    return found != items_.end() ? found->second : store::requireItem(db(), key);
}

Standing SnapshotRows::standing(Seq voucher) {
    if (!standings_.contains(voucher)) {
        std::vector seqs{voucher};
        for (const auto& [key, held] : vouchers_) {
            seqs.push_back(held.seq);
        }
        for (const Standing& stored : store::findStandings(db(), seqs)) {
            standings_[stored.voucher] = stored;
        }
        for (const Seq seq : seqs) {
            standings_[seq].voucher = seq;
        }
    }
    return standings_.at(voucher);
}

const Funds& SnapshotRows::funds(MerchantId merchant) {
    if (!funds_.contains(merchant)) {
        std::vector merchants{merchant};
        for (const auto& [key, held] : accounts_) {
            if (key.merchant != merchant && key == balanceAccountOf(key.merchant)) {
                merchants.push_back(key.merchant);
            }
        }
        funds_.merge(store::fundsOf(db(), merchants));
    }
    return funds_.at(merchant);
}

} // namespace counterfoil::api
