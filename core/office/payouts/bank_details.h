#pragma once

#include "core/model/bank_details.h"
#include "core/model/bank_sheet.h"
#include "core/office/engine/secrets.h"
#include "core/office/ledger/accounts.h"

// Where money goes and comes from at the banks. A merchant's payee belongs to its account `balance`.
namespace counterfoil::office {

/// As a person gave them. What is left out stays as it is.
struct TypedBankDetails {
    std::optional<std::string> holder;
    std::optional<std::string> number;
    std::optional<std::string> bank;

    bool any() const { return holder || number || bank; }
};

NamedAccount payeeAccountOf(const MerchantCode& merchant);

/// Checks them and seals the number, after which they are fit to keep in a proposal. Changes nothing.
/// If they say what the account has already, the result is what is stored.
BankDetails sealBankDetails(store::Connection& db, const SealingKey& key, const NamedAccount& account,
                            const TypedBankDetails& typed);
/// Runs that have been approved keep the details that they had.
void setBankDetails(const Deed& deed, const NamedAccount& account, BankDetails details);
/// No later run pays the merchant until it has a new one.
void removePayee(const Deed& deed, const MerchantCode& merchant);

/// Empty if it was sealed under another key, or its row has been altered.
std::optional<std::string> unsealNumber(const SealingKey& key, const AccountKey& account, const BankDetails& details);

void setBankSheet(const Deed& deed, const std::optional<AccountName>& account, const BankSheet& sheet);

} // namespace counterfoil::office
