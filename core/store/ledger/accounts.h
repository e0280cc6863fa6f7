#pragma once

#include "core/model/account.h"
#include "core/store/engine/page.h"
#include "core/store/engine/script.h"

namespace counterfoil::store {

std::vector<Account> findAccounts(Connection& db, const std::vector<AccountKey>& keys);
std::optional<Account> findAccount(Connection& db, const AccountKey& key);
/// Throws the Failure `not_found`.
Account requireAccount(Connection& db, const AccountKey& key);

struct ListedAccount {
    Account account;
    MerchantCode merchantCode;
};

/// By merchant and name. Uses Filter::account and Filter::search.
Page<ListedAccount> listAccounts(Connection& db, std::optional<MerchantId> merchant, const Filter& filter);

void insertAccounts(Script& script, const std::vector<Account>& accounts);
/// Stores the overdraft, general-ledger code and freeze. Needs the head lock.
void updateAccountTerms(Connection& db, const Account& account);

} // namespace counterfoil::store
