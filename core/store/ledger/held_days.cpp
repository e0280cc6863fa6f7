#include "core/store/ledger/held_days.h"

#include "core/store/ledger/accounts.h"
#include "core/store/ledger/summaries.h"

#include <algorithm>

namespace counterfoil::store {

WideSum HeldDays::at(Date day) const {
    WideSum held = now_.minor();
    for (auto later = changes_.upper_bound(day); later != changes_.end(); ++later) {
        held -= later->second;
    }
    return held;
}

std::map<MerchantId, HeldDays> heldInBalances(Connection& db, const std::vector<MerchantId>& merchants, Date first) {
    std::vector<AccountKey> keys;
    std::ranges::transform(merchants, std::back_inserter(keys), balanceAccountOf);
    std::map<MerchantId, HeldDays> held;
    std::map<AccountId, MerchantId> owners;
    std::vector<AccountId> ids;
    for (const Account& balance : findAccounts(db, keys)) {
        held.emplace(balance.key.merchant, HeldDays(balance.held));
        owners[balance.id] = balance.key.merchant;
        ids.push_back(balance.id);
    }
    const Sql changes("SELECT account_id, day, amount FROM day_holds WHERE account_id IN (?) AND day > ? UNION ALL "
                      "SELECT account_id, day, SUM(amount) FROM hold_moves FORCE INDEX (PRIMARY) "
                      "WHERE account_id IN (?) AND seq > ? AND day > ? GROUP BY account_id, day",
                      ids, first, ids, summarisedUpTo(db), first);
    for (Result row = db.query(changes); row.next();) {
        AccountId account;
        Date day;
        WideSum change = 0;
        row.read(account, day, change);
        held.at(owners.at(account)).addChange(day, change);
    }
    return held;
}

} // namespace counterfoil::store
