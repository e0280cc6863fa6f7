#include "core/store/ledger/accounts.h"
#include "core/reports/report.h"
#include "core/store/ledger/merchants.h"

namespace counterfoil::reports {
namespace {

/// The overdraft is empty where there is no limit.
store::Page<Row> accountsPage(store::Snapshot& snapshot, const Filter& filter) {
    auto accounts = store::listAccounts(snapshot.db, store::merchantIn(snapshot.db, filter), filter);
    return rowsOf(std::move(accounts), [](const store::ListedAccount& listed) -> Row {
        const Account& account = listed.account;
        const auto amount = [&](Money money) { return Cell(Amount(money, account.currency)); };
        return {listed.merchantCode.value,
                account.key.name.value,
                std::string(nameOf(account.type)),
                std::string(account.currency.code()),
                amount(account.balance),
                amount(account.held),
                amount(account.available()),
                account.overdraft == unlimitedOverdraft ? Cell() : amount(account.overdraft),
                account.glCode,
                std::string(account.frozen ? "frozen" : "active")};
    });
}

} // namespace

extern const Report accountsReport{"accounts",
                                   "Accounts",
                                   Permission::Read,
                                   {"merchant", "account", "search", "descending"},
                                   {column::sortable(column::identifying(column::merchant("merchant"))),
                                    column::identifying(column::account("account")), column::word("type"),
                                    column::id("currency"), column::totalled(column::balance("balance")),
                                    column::totalled(column::amount("held")),
                                    column::totalled(column::balance("available")), column::limit("overdraft"),
                                    column::ledgerCode("gl_code"), column::toned("state")},
                                   accountsPage};

} // namespace counterfoil::reports
