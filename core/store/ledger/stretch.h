#pragma once

#include "core/store/engine/page.h"

namespace counterfoil::store {

/// The vouchers after one, up to and including another.
struct Stretch {
    Seq after;
    Seq last;

    /// " AND column …", which keeps a query within it.
    Sql bounds(SqlText column) const { return Sql(" AND ? BETWEEN ? AND ?", Sql(column), after.value + 1, last); }
};

/// From the least to the greatest seq among `rows`, a table and its WHERE, which an index on (key, seq) must serve.
Stretch stretchOf(Connection& db, const Sql& rows, SqlText key);

/// One that holds every voucher within the filter's dates. Vouchers can be backdated, so the dates must still be
/// checked; this only keeps a scan short.
Stretch stretchWithinDates(Connection& db, const Filter& filter);
/// Its bounds, or nothing if the filter has no dates.
Sql seqsWithinDates(Connection& db, SqlText column, const Filter& filter);

} // namespace counterfoil::store
