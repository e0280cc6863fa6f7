#include "core/tables/column_sums.h"

#include "core/values/message.h"

#include <utility>

namespace counterfoil::tables {

void ColumnSums::add(std::string_view field, WideSum units) {
    Sum& sum = sums_[std::string(field)];
    sum.all += units;
    sum.sinceLastTotal += units;
}

ColumnSums::Sum ColumnSums::sumOf(std::string_view field) const {
    const auto found = sums_.find(field);
    return found == sums_.end() ? Sum() : found->second;
}

bool ColumnSums::agrees(std::string_view field, WideSum units) const {
    const Sum sum = sumOf(field);
    return units == sum.all || units == sum.sinceLastTotal;
}

void ColumnSums::check(const CsvReader& reader, std::string_view field, int decimals,
                       std::optional<Currency> currency) {
    const bool right = !reader.has(field) ||
                       agrees(field, currency ? reader.decimal(field, decimals, *currency) : reader.integer(field));
    const WideSum added = std::exchange(sums_[std::string(field)].sinceLastTotal, 0);
    if (!right) {
        reader.refuse(field, Message::of("is in a row of totals, but the rows above it add up to %1",
                                         formatDecimal(added != 0 ? added : sumOf(field).all, decimals)));
    }
}

} // namespace counterfoil::tables
