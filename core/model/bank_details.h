#pragma once

#include "core/values/ids.h"
#include "core/values/time.h"

namespace counterfoil {

/// The most characters of a name or a memo that ISO 20022 carries.
inline constexpr int maxBankText = 140;

/// An account at a bank: a merchant's payee, or one of the platform's own.
struct BankDetails {
    /// Empty for the platform's, which go by the company's name.
    std::string holder;
    /// All that is ever shown of the number.
    std::string masked;
    /// A BIC or a clearing number.
    std::string bank;
    /// The number. It opens only for its owner, beside this holder and bank.
    std::string sealed;
    Instant changedAt;

    /// "Tea Ltd, ****3000, COBADEFF"
    std::string shown() const;
};

// Each takes what a person typed or pasted, and gives what a bank's file needs. Each throws the Failure
// `invalid_request`, which never repeats a number.
std::string checkedHolder(const std::string& typed);
std::string checkedBankNumber(const std::string& typed);
std::string checkedBankCode(const std::string& typed);

/// For what has passed those checks.
bool isIban(std::string_view number);
bool isBic(std::string_view code);
std::string maskedNumber(std::string_view number);

/// On one line, without what XML cannot hold, and cut to maxBankText.
std::string bankTextOf(const std::string& text);

} // namespace counterfoil
