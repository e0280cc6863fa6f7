#pragma once

#include "core/model/account.h"
#include "core/model/bank.h"
#include "core/store/engine/page.h"

namespace counterfoil::store {

/// `bank` if none is named. Throws a Failure unless it is one of the platform's assets, and no channel's.
Account requireBankAccount(Connection& db, const std::optional<AccountName>& name);
/// Those that have a statement, by name.
std::vector<AccountName> accountsWithStatements(Connection& db);

/// Keeps out, until the transaction ends, all others who would change statements, lines or matches. Never call it
/// with the head locked.
void lockBank(Connection& db);

std::optional<BankStatement> findStatement(Connection& db, AccountId account, const Hash& digest);
/// Throws the Failure `not_found`.
BankStatement requireStatement(Connection& db, StatementId id);
/// By id. Uses the filter's account and dates.
Page<BankStatement> listStatements(Connection& db, const Filter& filter);
/// Empty unless one of the account's statements has named it.
std::string statedNumberOf(Connection& db, AccountId account);
/// Of all the account's statements, in the order of their days.
std::vector<StatementSpan> spansOf(Connection& db, AccountId account);

struct LineCounts {
    std::int64_t lines = 0;
    std::int64_t proven = 0;
    /// With those that are proven.
    std::int64_t unmatched = 0;

    std::int64_t matched() const { return lines - unmatched; }
};

LineCounts countLines(Connection& db, StatementId id);

StatementId insertStatement(Connection& db, const BankStatement& statement);
/// Adds a part to its statement, with all the lines that it lists.
void insertSpan(Connection& db, const StatementSpan& span, const std::vector<BankLineId>& lines);
/// Once all its parts are in.
void storeLineCount(Connection& db, StatementId id);
/// The lines that no other statement lists.
std::vector<BankLineId> linesOnlyOn(Connection& db, const BankStatement& statement);
/// Leaves its lines.
void deleteStatement(Connection& db, StatementId id);

} // namespace counterfoil::store
