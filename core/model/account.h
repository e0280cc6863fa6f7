#pragma once

#include "core/values/ids.h"
#include "core/values/money.h"

namespace counterfoil {

enum class AccountType { Asset, Liability, Equity, Income, Expense };

std::string_view nameOf(AccountType type);
/// Throws the Failure `invalid_request`, listing the types.
AccountType parseAccountType(std::string_view name);

inline constexpr Money unlimitedOverdraft{maxExact};

struct Account {
    AccountId id;
    AccountKey key;
    Currency currency;
    AccountType type = AccountType::Liability;
    /// The general ledger's code for a platform account.
    std::string glCode;
    /// How far below zero the available money may go.
    Money overdraft;
    /// Credits less debits.
    Money balance;
    Money held;
    bool frozen = false;

    Money available() const { return balance - held; }
};

/// The account that every merchant has.
AccountKey balanceAccountOf(MerchantId merchant);
AccountKey platformAccount(std::string name);

} // namespace counterfoil
