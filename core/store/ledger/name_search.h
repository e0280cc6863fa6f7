#pragma once

#include "core/store/engine/connection.h"
#include "core/values/names.h"

// Where no index can serve a search, it looks through the first searchedRows rows.
namespace counterfoil::store {

inline constexpr int searchedRows = 100'000;

/// Those whose name has `folded` in it, the shortest first. `owner` narrows a search of accounts.
std::vector<Nameable> thingsNamed(Connection& db, Nameable::Kind kind, const std::optional<MerchantCode>& owner,
                                  const std::string& folded, int limit);
/// Those whose code has `folded` in it, the shortest first.
std::vector<Nameable> merchantsCoded(Connection& db, const std::string& folded, int limit);
/// Those whose code starts so.
std::vector<Nameable> accountsCoded(Connection& db, std::optional<MerchantId> owner, const std::string& start,
                                    int limit);
/// The platform's first 2,000 accounts, each with its general-ledger code.
std::vector<std::pair<AccountName, std::string>> platformLedgerCodes(Connection& db);

} // namespace counterfoil::store
