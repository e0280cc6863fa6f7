#pragma once

#include "core/store/engine/connection.h"
#include "core/values/names.h"

// What a picker offers for what has been typed into it. Letter case and the width of characters do not matter.
namespace counterfoil::reports {

inline constexpr int mostChoices = 20;

struct Choice {
    Nameable thing;
    Message name;
    std::string glCode;
    /// All of its code, general-ledger code or name was typed. These come first.
    bool exact = false;
};

/// By any part of the code or name.
std::vector<Choice> merchantChoices(store::Connection& db, const std::string& typed);
/// By any part of the title in either language, or the start of the code or general-ledger code.
/// The empty owner is the platform, and no owner is anyone.
std::vector<Choice> accountChoices(store::Connection& db, const std::optional<MerchantCode>& owner,
                                   const std::string& typed);

} // namespace counterfoil::reports
