#pragma once

#include "core/store/engine/connection.h"
#include "core/values/filter.h"

#include <span>

namespace counterfoil::store {

template <class Row>
struct Page {
    std::vector<Row> rows;
    /// The Filter::after for the next page; empty on the last.
    std::optional<std::string> next;
    /// For a search that is not at its end: how much of the book it has covered, in percent.
    std::optional<int> searched;
};

/// From rows that were read with a limit of one more than a page holds.
template <class Row, class CursorOf>
Page<Row> pageOf(std::vector<Row> rows, int limit, CursorOf cursorOf) {
    Page<Row> page{std::move(rows)};
    if (std::ssize(page.rows) > limit) {
        page.rows.pop_back();
        page.next = cursorOf(page.rows.back());
    }
    return page;
}

/// Runs an ordered query for one page. Lists are paged by key, since an OFFSET rereads all that it skips.
template <class Read, class CursorOf>
auto fetchPage(Connection& db, Sql ordered, int limit, Read read, CursorOf cursorOf) {
    return pageOf(db.all(ordered.add(" LIMIT ?", limit + 1), read), limit, cursorOf);
}

/// Gives use(rows) each page that list(filter) returns, to the end.
template <class List, class Use>
void forEachPage(Filter filter, List list, Use use) {
    filter.limit = maxPageRows;
    do {
        auto page = list(filter);
        use(page.rows);
        filter.after = std::move(page.next);
    } while (filter.after);
}

/// Throws the Failure `invalid_request`.
[[noreturn]] void refuseCursor();

/// A cursor that is a number. Throws the Failure `invalid_request` if it is not.
std::int64_t numberCursor(std::string_view cursor);

/// A cursor of a number and what follows it, as in "12:tea".
std::string pairCursor(std::int64_t first, std::string_view second);
std::pair<std::int64_t, std::string> splitCursor(std::string_view cursor);

/// A condition that an index on the column can serve.
Sql startsWith(SqlText column, const std::string& prefix);

/// " AND column …" for an instant that falls on one of the filter's days.
Sql instantWithinDates(SqlText column, const Zone& zone, const Filter& filter);

/// Adds " AND column > after ORDER BY column", or the reverse if the filter is descending.
void orderByNumber(Sql& sql, SqlText column, const Filter& filter);

/// The same for two columns.
template <class First, class Second>
void orderByPair(Sql& sql, SqlText first, SqlText second, const std::optional<std::pair<First, Second>>& after,
                 bool descending) {
    const Sql beyond = descending ? Sql("<") : Sql(">");
    const Sql direction = descending ? Sql("DESC") : Sql("ASC");
    if (after) {
        // MariaDB uses no index for (a, b) > (x, y).
        sql.add(" AND (? ? ? OR (? = ? AND ? ? ?))", Sql(first), beyond, after->first, Sql(first), after->first,
                Sql(second), beyond, after->second);
    }
    sql.add(" ORDER BY ? ?, ? ?", Sql(first), direction, Sql(second), direction);
}

/// Adds the conditions and order for a list of accounts or items: one merchant's or all, by merchant and then name.
/// Filter::search is the start of the name.
void orderByOwnedName(Sql& sql, SqlText merchantColumn, SqlText nameColumn, std::optional<MerchantId> merchant,
                      const Filter& filter);

/// Gives use(span) the keys in runs that fit one statement.
template <class Key, class Use>
void forEachChunk(const std::vector<Key>& keys, Use use) {
    // MariaDB turns a list of 1,000 values into a subquery, which it plans badly.
    constexpr std::size_t keysPerStatement = 400;
    for (std::size_t at = 0; at < keys.size(); at += keysPerStatement) {
        use(std::span(keys.data() + at, std::min(keysPerStatement, keys.size() - at)));
    }
}

/// Runs `select`, which ends in "IN ", for any number of keys, and gives each row to `read`.
template <class Key, class Read>
void forEachMatch(Connection& db, const Sql& select, const std::vector<Key>& keys, Read read) {
    forEachChunk(keys, [&](std::span<const Key> some) {
        for (Result result = db.query(Sql("?(?)", select, some)); result.next();) {
            read(result);
        }
    });
}

/// The rows that forEachMatch finds.
template <class Key, class Read>
auto allMatches(Connection& db, const Sql& select, const std::vector<Key>& keys, Read read) {
    std::vector<std::invoke_result_t<Read, Result&>> rows;
    forEachMatch(db, select, keys, [&](Result& result) { rows.push_back(read(result)); });
    return rows;
}

} // namespace counterfoil::store
