#pragma once

#include "core/store/engine/page.h"

namespace counterfoil::store {

/// A filter can match few rows of very many. So a page looks at no more than this, and may come back short or empty
/// with a cursor to go on from.
inline constexpr int rowsReadForPage = 20'000;

/// A stretch of an index that holds every row of a list, in the order of the list's number.
struct Scan {
    /// The table, with the index forced.
    Sql table;
    Sql range{"TRUE"};
};

/// The rows that one page of a list looks at.
class Window {
public:
    /// Takes the scan that gets furthest from the filter's cursor. `column` is the number by which the list is ordered.
    Window(Connection& db, std::vector<Scan> scans, SqlText column, const Filter& filter);

    /// The table that the page's query must start from.
    const Sql& table() const { return scan_.table; }
    /// The last number within it; empty if it reaches the end of the list.
    std::optional<std::int64_t> end() const { return end_; }
    /// " AND …", which keeps a query within it.
    Sql bounds() const;

    /// Runs `select`, which ends in a WHERE clause. numberOf(row) is the row's value in the column.
    template <class Read, class NumberOf>
    auto fetch(Sql select, Read read, NumberOf numberOf) const {
        orderByNumber(select.add("?", bounds()), column_, filter_);
        auto page = fetchPage(db_, std::move(select), filter_.limit, read,
                              [&](const auto& last) { return std::to_string(std::invoke(numberOf, last)); });
        if (end_ && !page.next) {
            page.next = std::to_string(*end_);
        }
        return page;
    }

private:
    Connection& db_;
    SqlText column_;
    Filter filter_;
    Scan scan_;
    std::optional<std::int64_t> end_;
};

/// Whether the filter picks rows, and does more than order and page them.
bool hasCriteria(const Filter& filter);

} // namespace counterfoil::store
