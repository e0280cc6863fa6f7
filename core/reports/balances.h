#pragma once

#include "core/model/account.h"
#include "core/store/engine/page.h"
#include "core/store/ledger/summaries.h"

// The lines of the trial balance.
namespace counterfoil::reports {

enum class BalanceLevel { Account, Merchants, Subtotal, Total };

struct BalanceLine {
    BalanceLevel level = BalanceLevel::Account;
    Currency currency;
    std::string ledgerCode;
    MerchantCode merchant;
    AccountName account;
    std::optional<AccountType> type;
    /// Empty for an account that has no name. In a view it also has the account's code, and its merchant.
    Message title;
    /// A balance is on one side. Only a total has both.
    store::Sides opening;
    store::Sides period;
    /// From 1 January of the last day's year.
    store::Sides year;
    store::Sides closing;
};

/// The values of Filter::view. `grouped` is the 科目余额表, and `merchants` what its line for merchants holds.
inline constexpr std::string_view groupedView = "grouped";
inline constexpr std::string_view merchantsView = "merchants";

/// Whether the filter asks for the whole book grouped, with merchants' accounts as one line.
bool foldsMerchants(const Filter& filter);
/// Accounts and the line for merchants. With a view, those that have no figure are left out unless they are asked for.
store::Page<BalanceLine> balanceLinesOf(store::Snapshot& snapshot, const Filter& filter);
/// By currency and general-ledger code. Each code's subtotal comes before its lines, and each currency's total last.
std::vector<BalanceLine> groupedByCode(store::Connection& db, std::vector<BalanceLine> lines);

} // namespace counterfoil::reports
