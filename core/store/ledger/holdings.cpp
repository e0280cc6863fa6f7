#include "core/store/ledger/holdings.h"

#include "core/store/ledger/accounts.h"
#include "core/store/ledger/merchants.h"

namespace counterfoil::store {
namespace {

Holdings holdingsWhere(Connection& db, const Sql& condition) {
    const Sql select("SELECT merchant_id, currency, total, 0, 0 FROM holdings WHERE ? UNION ALL "
                     "SELECT merchant_id, currency, 0, frozen, held FROM tied_holdings WHERE ?",
                     condition, condition);
    Holdings holdings;
    for (Result row = db.query(select); row.next();) {
        std::pair<MerchantId, Currency> owner;
        Holding part;
        row.read(owner.first, owner.second, part.total, part.frozen, part.held);
        holdings[owner] = holdings[owner] + part;
    }
    return holdings;
}

} // namespace

Holding holdingOf(Connection& db, MerchantId merchant, Currency currency) {
    return holdingsWhere(db, Sql("merchant_id = ? AND currency = ?", merchant, currency))[{merchant, currency}];
}

Holdings allHoldings(Connection& db) {
    return holdingsWhere(db, Sql("TRUE"));
}

void addToHoldings(Script& script, const Holdings& gains) {
    Insert totals(script, Sql("INSERT INTO holdings (merchant_id, currency, total) VALUES "),
                  " ON DUPLICATE KEY UPDATE total = total + VALUES(total)");
    Insert tied(script, Sql("INSERT INTO tied_holdings (merchant_id, currency, frozen, held) VALUES "),
                " ON DUPLICATE KEY UPDATE frozen = frozen + VALUES(frozen), held = held + VALUES(held)");
    for (const auto& [owner, gain] : gains) {
        if (gain.total != 0) {
            totals.row(owner.first, owner.second, gain.total);
        }
        if (gain.frozen != 0 || gain.held != 0) {
            tied.row(owner.first, owner.second, gain.frozen, gain.held);
        }
    }
    totals.finish();
    tied.finish();
}

std::map<MerchantId, Funds> fundsOf(Connection& db, const std::vector<MerchantId>& merchants) {
    std::map<MerchantId, Funds> funds;
    std::vector<AccountKey> balances;
    for (Merchant& merchant : findMerchants(db, merchants)) {
        balances.push_back(balanceAccountOf(merchant.id));
        funds[balances.back().merchant].merchant = std::move(merchant);
    }
    Holdings holdings;
    forEachChunk(merchants, [&](std::span<const MerchantId> some) {
        holdings.merge(holdingsWhere(db, Sql("merchant_id IN (?)", some)));
    });
    for (Account& balance : findAccounts(db, balances)) {
        Funds& own = funds[balance.key.merchant];
        own.holding = holdings[{balance.key.merchant, balance.currency}];
        own.balance = std::move(balance);
    }
    return funds;
}

} // namespace counterfoil::store
