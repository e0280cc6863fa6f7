#include "core/values/month.h"

namespace counterfoil {

Month monthOf(Date date) {
    const std::chrono::year_month_day parts(date);
    return parts.year() / parts.month();
}

Date firstDayOf(Month month) {
    return Date(month / 1);
}

Date lastDayOf(Month month) {
    return Date(month / std::chrono::last);
}

std::string formatMonth(Month month) {
    const std::string first = formatDate(firstDayOf(month));
    return first.substr(0, first.rfind('-'));
}

std::optional<Month> parseMonth(std::string_view text) {
    const auto first = parseDate(std::string(text) + "-01");
    return first ? std::optional(monthOf(*first)) : std::nullopt;
}

} // namespace counterfoil
