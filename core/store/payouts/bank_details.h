#pragma once

#include "core/model/bank_details.h"
#include "core/model/bank_sheet.h"
#include "core/store/engine/page.h"

namespace counterfoil::store {

/// Of a merchant's `balance`, which is its payee, or of one of the platform's accounts.
std::optional<BankDetails> findBankDetails(Connection& db, const AccountKey& key);
std::map<AccountKey, BankDetails> findBankDetails(Connection& db, const std::vector<AccountKey>& keys);
void saveBankDetails(Connection& db, const AccountKey& key, const BankDetails& details);
/// Whether there were any.
bool deleteBankDetails(Connection& db, const AccountKey& key);
std::map<AccountName, BankDetails> platformsBankDetails(Connection& db);

/// Reads `holder, masked, bank, number, changed_at`, all of which are NULL if there are none.
std::optional<BankDetails> readBankDetails(Result& row);

std::optional<BankSheet> findBankSheet(Connection& db, const AccountName& account);
std::map<AccountName, BankSheet> allBankSheets(Connection& db);
void saveBankSheet(Connection& db, const AccountName& account, const BankSheet& sheet);

} // namespace counterfoil::store
