#pragma once

#include "core/values/names.h"

// A code inside a message, which gets its name as a cell does. In plain English it is the code alone.
namespace counterfoil {

/// An account's `label` is "tea/wallet", or for the platform's just its code.
Message mention(Nameable::Kind kind, std::string_view label);
/// For what can be either: a label with a slash is an account.
Message mentionMerchantOrAccount(std::string_view label);
/// For a refusal, whose plain English is the account's code in quotes.
Message quotedAccount(const MerchantCode& owner, const AccountName& name);

/// What a Word's key mentions, if it is a mention.
std::optional<Nameable> mentionedBy(std::string_view wordKey);
std::vector<Nameable> nameablesIn(const Message& message);

/// `words`, with each mention put as `named` has it.
Wording naming(Wording words, std::function<std::string(const Nameable&)> named);

} // namespace counterfoil
