#pragma once

#include "core/office/ledger/accounts.h"
#include "server/cli/command.h"

// What `merchant set` and `account set` take for payouts.
namespace counterfoil::cli {

/// What a command has set: members for --json, and sentences for people.
struct Said {
    json::object members;
    std::vector<std::string> sentences;
};

std::vector<Option> withSettlementOptions(std::vector<Option> options);
std::vector<Option> withBankAccountOptions(std::vector<Option> options);

/// Each reads its options, and gives what sets them within the command's transaction.
using Setter = std::function<Said(const office::Deed&)>;
Setter settlementSetter(Invocation& call, const MerchantCode& merchant);
Setter bankAccountSetter(Invocation& call, const office::NamedAccount& account);

} // namespace counterfoil::cli
