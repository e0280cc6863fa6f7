#include "core/store/engine/page.h"

#include "core/values/message.h"
#include "core/values/problem.h"

namespace counterfoil::store {

void refuseCursor() {
    throw Failure(Code::InvalidRequest,
                  Message::of("The parameter \"after\" must be the \"next\" of the page before."));
}

std::int64_t numberCursor(std::string_view cursor) {
    const auto number = parseInteger(cursor);
    if (!number || *number < 0) {
        refuseCursor();
    }
    return *number;
}

std::string pairCursor(std::int64_t first, std::string_view second) {
    return std::to_string(first) + ':' + std::string(second);
}

std::pair<std::int64_t, std::string> splitCursor(std::string_view cursor) {
    const std::size_t colon = cursor.find(':');
    const std::int64_t first = numberCursor(colon == std::string_view::npos ? "" : cursor.substr(0, colon));
    return {first, std::string(cursor.substr(colon + 1))};
}

Sql startsWith(SqlText column, const std::string& prefix) {
    // No byte of UTF-8 is 0xff.
    return Sql("? BETWEEN ? AND ?", Sql(column), prefix, prefix + '\xff');
}

Sql instantWithinDates(SqlText column, const Zone& zone, const Filter& filter) {
    Sql sql;
    if (filter.from) {
        sql.add(" AND ? >= ?", Sql(column), zone.startOf(*filter.from));
    }
    if (filter.to) {
        sql.add(" AND ? < ?", Sql(column), zone.startOf(*filter.to + std::chrono::days(1)));
    }
    return sql;
}

void orderByNumber(Sql& sql, SqlText column, const Filter& filter) {
    if (filter.after) {
        sql.add(" AND ? ? ?", Sql(column), filter.descending ? Sql("<") : Sql(">"), numberCursor(*filter.after));
    }
    sql.add(" ORDER BY ? ?", Sql(column), filter.descending ? Sql("DESC") : Sql("ASC"));
}

void orderByOwnedName(Sql& sql, SqlText merchantColumn, SqlText nameColumn, std::optional<MerchantId> merchant,
                      const Filter& filter) {
    if (merchant) {
        sql.add(" AND ? = ?", Sql(merchantColumn), *merchant);
    }
    if (filter.search) {
        sql.add(" AND ?", startsWith(nameColumn, *filter.search));
    }
    const auto after = filter.after ? std::optional(splitCursor(*filter.after)) : std::nullopt;
    orderByPair(sql, merchantColumn, nameColumn, after, filter.descending);
}

} // namespace counterfoil::store
