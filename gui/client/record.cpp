#include "gui/client/record.h"

#include <algorithm>

namespace counterfoil::gui {

const Cell& Record::cell(std::string_view column) const {
    static const Cell missing;
    const auto found = std::ranges::find(columns_, column, &Column::name);
    return found == columns_.end() ? missing : row_.at(found - columns_.begin());
}

std::string Record::key(std::string_view column) const {
    return cellText(cell(column), Zone());
}

std::int64_t Record::integer(std::string_view column) const {
    const auto* number = std::get_if<std::int64_t>(&cell(column));
    return number != nullptr ? *number : 0;
}

} // namespace counterfoil::gui
