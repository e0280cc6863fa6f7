#include "core/store/ledger/account_flows.h"

#include <algorithm>

namespace counterfoil::store {

Flows flowsThrough(Snapshot& snapshot, const std::vector<AccountId>& accounts, FlowsBy by, const Filter& dates) {
    const bool byMerchant = by == FlowsBy::Merchant;
    // Left to itself, the server reads every merchant's every day.
    const Sql rows = byMerchant ? Sql("day_flows FORCE INDEX (by_day) WHERE merchant_id < ?", wholeBook)
                                : Sql("day_flows WHERE merchant_id = ?", wholeBook);
    const Sql select("SELECT ?, currency, kind, account_id, SUM(debit), SUM(credit) FROM ? "
                     "AND day BETWEEN ? AND ? AND account_id IN (?) GROUP BY ?, currency, kind, account_id",
                     byMerchant ? Sql("merchant_id, 0") : Sql("0, day"), rows, dates.from.value_or(Date::min()),
                     dates.to.value_or(Date::max()), accounts, byMerchant ? Sql("merchant_id") : Sql("day"));
    Flows flows;
    for (Result row = snapshot.db.query(select); row.next();) {
        FlowKey key;
        row.read(key.merchant, key.day, key.currency, key.kind, key.account);
        row.read(flows[key].debit, flows[key].credit);
    }
    Flows tail;
    addJournalFlows(snapshot.db, {summarisedUpTo(snapshot.db), snapshot.head.lastSeq}, FlowDetail::MerchantAndKind,
                    dates, {}, tail);
    for (const auto& [key, flow] : tail) {
        if (std::ranges::count(accounts, key.account) > 0) {
            flows[{byMerchant ? key.merchant : platform, byMerchant ? Date() : key.day, key.currency, key.kind,
                   key.account}] += Flow{{flow.debit, flow.credit}};
        }
    }
    return flows;
}

std::map<Date, WideSum> amountsInState(Connection& db, std::string_view kind, LifeState state) {
    std::map<Date, WideSum> amounts;
    for (Result row = db.query(Sql("SELECT v.day, SUM(v.amount) FROM standings s FORCE INDEX (by_state) STRAIGHT_JOIN "
                                   "vouchers v ON v.seq = s.seq WHERE s.state = ? AND v.kind = ? GROUP BY v.day",
                                   state.word(), kind));
         row.next();) {
        const auto day = row.take<Date>();
        row.read(amounts[day]);
    }
    return amounts;
}

} // namespace counterfoil::store
