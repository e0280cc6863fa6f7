#include "core/store/engine/subtotals.h"

#include <algorithm>

namespace counterfoil::store {

std::vector<Subtotal> subtotalsOf(Connection& db, const Sql& select, std::size_t sums) {
    return db.all(select, [sums](Result& row) {
        Subtotal subtotal{.sums = std::vector<WideSum>(sums)};
        row.read(subtotal.currency, subtotal.rows);
        for (WideSum& sum : subtotal.sums) {
            row.read(sum);
        }
        return subtotal;
    });
}

Page<Subtotal> subtotalsOfStretch(Connection& db, std::int64_t last, const Filter& filter, std::size_t sums,
                                  const std::function<Sql(const Sql& between)>& select) {
    constexpr std::int64_t numbersAtOnce = 100'000;
    const auto after = std::clamp<std::int64_t>(filter.after ? numberCursor(*filter.after) : 0, 0, last);
    const std::int64_t end = std::min(last, after + numbersAtOnce);
    return {subtotalsOf(db, select(Sql("BETWEEN ? AND ?", after + 1, end)), sums),
            end < last ? std::optional(std::to_string(end)) : std::nullopt};
}

} // namespace counterfoil::store
