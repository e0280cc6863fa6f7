#include "core/reports/report.h"
#include "core/store/ledger/accounts.h"
#include "core/store/ledger/entries.h"
#include "core/store/ledger/merchants.h"

namespace counterfoil::reports {
namespace {

/// Opening and closing are credits less debits, as a balance is everywhere else.
store::Page<Row> trialBalancePage(store::Snapshot& snapshot, const Filter& filter) {
    auto accounts = store::listAccounts(snapshot.db, store::merchantIn(snapshot.db, filter), filter);
    std::vector<AccountId> ids;
    ids.reserve(accounts.rows.size());
    for (const store::ListedAccount& listed : accounts.rows) {
        ids.push_back(listed.account.id);
    }
    auto turnovers = store::turnoverOf(snapshot.db, ids, filter);
    return rowsOf(std::move(accounts), [&](const store::ListedAccount& listed) -> Row {
        const Account& account = listed.account;
        const auto& [opening, debit, credit] = turnovers[account.id];
        return {listed.merchantCode.value,         account.key.name.value,
                std::string(nameOf(account.type)), std::string(account.currency.code()),
                Amount(opening, account.currency), Amount(debit, account.currency),
                Amount(credit, account.currency),  Amount(opening + credit - debit, account.currency)};
    });
}

} // namespace

extern const Report trialBalanceReport{
    "trial-balance",
    "Trial balance",
    Permission::Read,
    {"from", "to", "merchant", "account", "search"},
    {column::identifying(column::merchant("merchant")), column::identifying(column::account("account")),
     column::word("type"), column::id("currency"), column::totalled(column::balance("opening")),
     column::totalled(column::debit("debit")), column::totalled(column::credit("credit")),
     column::totalled(column::balance("closing"))},
    trialBalancePage};

} // namespace counterfoil::reports
