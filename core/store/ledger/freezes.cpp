#include "core/store/ledger/freezes.h"

#include "core/store/ledger/accounts.h"
#include "core/store/ledger/merchants.h"

#include <algorithm>

namespace counterfoil::store {

std::map<Seq, Problem> freezesOnOrders(Connection& db, const std::vector<Tracked>& orders) {
    std::map<AccountKey, std::vector<Seq>> openOrders;
    for (const Tracked& order : orders) {
        if (order.standing.expiresAt) {
            openOrders[{order.voucher.key.merchant, order.posting.details.account}].push_back(order.voucher.seq);
            for (const Funding& part : order.posting.details.funding) {
                openOrders[{order.voucher.key.merchant, part.whose}].push_back(order.voucher.seq);
            }
        }
    }
    std::vector<AccountKey> keys;
    std::vector<MerchantId> owners;
    for (const auto& [key, seqs] : openOrders) {
        keys.push_back(key);
        owners.push_back(key.merchant);
    }
    const std::vector<Merchant> merchants = findMerchants(db, owners);
    std::map<Seq, Problem> freezes;
    for (const Account& account : findAccounts(db, keys)) {
        if (const auto freeze = freezeOn(*std::ranges::find(merchants, account.key.merchant, &Merchant::id), account)) {
            for (const Seq order : openOrders.at(account.key)) {
                freezes.emplace(order, *freeze);
            }
        }
    }
    return freezes;
}

} // namespace counterfoil::store
