#pragma once

#include "core/values/time.h"

namespace counterfoil {

/// An accounting period.
using Month = std::chrono::year_month;

Month monthOf(Date date);
Date firstDayOf(Month month);
Date lastDayOf(Month month);
/// 2027-01
std::string formatMonth(Month month);
std::optional<Month> parseMonth(std::string_view text);

} // namespace counterfoil
