#pragma once

#include "tests/unit/rules_book.h"

#include <functional>

namespace counterfoil::test {

using RuleStep = std::function<void(RulesBook&)>;

struct RuleCase {
    const char* name;
    /// On a new book. Only the last may be refused.
    std::vector<RuleStep> steps;
    /// Of the last step: "CODE: DETAIL" for a refusal, or else what each of its vouchers did, parted by " | ". That is
    /// its kind, its lines, `held:` money, stock on hand/reserved, and the KIND=STATE!EXCEPTION:STATE of its standings.
    const char* outcome;
    /// The stored details of the book's last voucher, with T* and R* for the numbers that providers know, where a case
    /// pins them.
    const char* details = nullptr;
};

std::vector<RuleCase> allRuleCases();

} // namespace counterfoil::test
