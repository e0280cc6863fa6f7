#pragma once

#include "core/model/bank.h"
#include "core/store/engine/page.h"

#include <map>
#include <set>

namespace counterfoil::store {

/// In the order of their ids. Throws the Failure `not_found` if one is missing.
std::vector<BankLine> requireBankLines(Connection& db, std::vector<BankLineId> ids);
std::vector<BankLine> bankLinesDated(Connection& db, AccountId account, Date first, Date last);
std::vector<BankLineId> linesOfSpan(Connection& db, const StatementSpan& span);
/// Those of the statement that are not matched, in the order of their ids.
std::vector<BankLine> openLinesOf(Connection& db, StatementId statement);
/// Those of them that are still there, are not matched, and have never had a match undone.
std::set<BankLineId> untouchedBankLines(Connection& db, const std::vector<BankLineId>& ids);
/// Those up to the day that the book did not have by then, oldest first.
std::vector<BankLine> outstandingLines(Connection& db, AccountId account, Date day);
/// By id. Uses the filter's dates, state and amounts without their sign; Filter::search is part of any of its texts.
Page<BankLine> listBankLines(Connection& db, std::optional<AccountId> account, const Filter& filter);

std::map<Date, WideSum> bankMovementByDay(Connection& db, AccountId account);
std::int64_t countOpenBankLines(Connection& db);
/// The payouts and runs that a debit names which is not matched. The bank may have paid them.
std::set<std::string> unmatchedDebitReferences(Connection& db);

/// For each counterparty, and whether the money came in: the account that its last line was booked to by hand.
using UsualAccounts = std::map<std::pair<std::string, bool>, AccountName>;
UsualAccounts usualAccountsOf(Connection& db, AccountId account);

// These need lockBank.

/// Gives each its id.
void insertBankLines(Connection& db, std::vector<BankLine>& lines);
/// Stores all that is not the bank's word.
void updateBankLines(Connection& db, const std::vector<const BankLine*>& lines);
void deleteBankLines(Connection& db, const std::vector<BankLineId>& lines);

} // namespace counterfoil::store
