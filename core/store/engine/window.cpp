#include "core/store/engine/window.h"

namespace counterfoil::store {

Window::Window(Connection& db, std::vector<Scan> scans, SqlText column, const Filter& filter)
    : db_(db), column_(column), filter_(filter), scan_(scans.at(0)) {
    if (!hasCriteria(filter)) {
        return;
    }
    for (Scan& scan : scans) {
        Sql last("SELECT ? FROM ? WHERE ?", Sql(column), scan.table, scan.range);
        orderByNumber(last, column, filter);
        const auto reach = db.value<std::int64_t>(last.add(" LIMIT 1 OFFSET ?", rowsReadForPage - 1));
        if (!end_ || !reach || (*reach < *end_) == filter.descending) {
            scan_ = std::move(scan);
            end_ = reach;
        }
        if (!reach) {
            return;
        }
    }
}

Sql Window::bounds() const {
    Sql sql(" AND ?", scan_.range);
    return end_ ? sql.add(" AND ? ? ?", Sql(column_), filter_.descending ? Sql(">=") : Sql("<="), *end_) : sql;
}

bool hasCriteria(const Filter& filter) {
    return filter !=
           Filter{.sort = filter.sort, .descending = filter.descending, .after = filter.after, .limit = filter.limit};
}

} // namespace counterfoil::store
