#pragma once

#include "core/office/engine/deed.h"

namespace counterfoil::office {

/// An account as staff name it.
struct NamedAccount {
    /// Empty for the platform's own.
    std::optional<MerchantCode> merchant;
    AccountName name;

    /// "shop/wallet", or just the name for the platform's.
    std::string label() const;
    /// Throws the Failure `not_found` if there is no such merchant.
    AccountKey key(store::Connection& db) const;
};

/// What staff may set. An empty member is left as it is.
struct AccountTerms {
    /// For a merchant's account; the platform's own have no limit.
    std::optional<Money> overdraft;
    /// For the platform's own.
    std::optional<std::string> glCode;
};

/// The platform's own account needs a type; a merchant's is always a liability.
Account addAccount(const Deed& deed, const NamedAccount& named, std::optional<AccountType> type,
                   std::optional<Currency> currency, const AccountTerms& terms);

Account changeAccount(const Deed& deed, const NamedAccount& named, const AccountTerms& terms);

} // namespace counterfoil::office
