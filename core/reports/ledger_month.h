#pragma once

#include "core/model/account.h"
#include "core/model/voucher.h"
#include "core/store/ledger/summaries.h"
#include "core/values/month.h"

#include <map>

namespace counterfoil::reports {

/// The name under which all merchants' accounts go to the general ledger together.
inline constexpr const char* merchantsLedgerName = "merchants";

/// One side of one account in a day's summary voucher.
struct LedgerLine {
    Date date;
    /// From 1 in each month.
    std::int64_t number = 0;
    std::string account;
    std::string code;
    Currency currency;
    /// Positive for a credit.
    WideSum amount = 0;
};

/// What the lines for merchants' money add up.
enum class MerchantsLines {
    /// Each voucher's net change to it.
    Net,
    /// Every entry, even of a move between one merchant's accounts. Only months closed by version 0.1.0 have these.
    Gross,
};

/// A month as the general ledger sees it.
struct LedgerMonth {
    std::vector<LedgerLine> lines;
    /// By account and currency at the month's end, credits positive. Only a closed month has them.
    std::map<std::pair<std::string, Currency>, WideSum> balances;
    MerchantsLines merchants = MerchantsLines::Net;
};

std::map<AccountId, Account> platformAccounts(store::Connection& db);
/// The one that stands for all merchants' accounts in the general ledger, whether or not the book has it.
Account merchantsLedgerAccount(store::Connection& db);

/// From those of the book's flows that lie in the month, under the general-ledger codes of today.
std::vector<LedgerLine> ledgerLinesOf(store::Connection& db, const store::Flows& flows, Month month,
                                      MerchantsLines merchantsLines);

/// The evidence of a month's closing voucher; docs/formats.md describes it.
std::string encode(const LedgerMonth& month);
LedgerMonth frozenMonthIn(const Voucher& closing);

} // namespace counterfoil::reports
