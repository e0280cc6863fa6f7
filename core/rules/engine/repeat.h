#pragma once

#include "core/rules/engine/request.h"
#include "core/values/problem.h"

namespace counterfoil::rules {

/// Judges a request whose order number is taken: a replay if the result is empty.
std::optional<Problem> judgeRepeat(const Voucher& original, const Request& request);

/// The JSON Pointers at which two values differ, at most 100. The order of members does not count.
std::vector<std::string> differences(const json::value& left, const json::value& right);

} // namespace counterfoil::rules
