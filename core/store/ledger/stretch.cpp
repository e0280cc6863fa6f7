#include "core/store/ledger/stretch.h"

#include "core/store/ledger/summaries.h"

namespace counterfoil::store {

Stretch stretchOf(Connection& db, const Sql& rows, SqlText key) {
    // Grouping lets the server read only the two ends of each key in the index.
    Result row = db.query(Sql("SELECT COALESCE(MIN(low) - 1, 0), COALESCE(MAX(high), 0) FROM "
                              "(SELECT MIN(seq) AS low, MAX(seq) AS high FROM ? GROUP BY ?) AS spans",
                              rows, Sql(key)));
    row.next();
    Stretch stretch;
    row.read(stretch.after, stretch.last);
    return stretch;
}

Stretch stretchWithinDates(Connection& db, const Filter& filter) {
    if (!filter.from && !filter.to) {
        return {Seq(), lastSeqNow(db)};
    }
    Sql days("vouchers FORCE INDEX (by_day) WHERE TRUE");
    return stretchOf(db, days.addIf(" AND day >= ?", filter.from).addIf(" AND day <= ?", filter.to), "day");
}

Sql seqsWithinDates(Connection& db, SqlText column, const Filter& filter) {
    return filter.from || filter.to ? stretchWithinDates(db, filter).bounds(column) : Sql();
}

} // namespace counterfoil::store
