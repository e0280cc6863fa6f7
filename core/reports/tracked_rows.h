#pragma once

// The reports of vouchers that live on (orders, refunds, payouts, exceptions) start with the same columns.

#include "core/reports/report.h"
#include "core/store/ledger/head.h"
#include "core/store/payments/tracked.h"

namespace counterfoil::reports {

std::vector<std::string_view> trackedCriteria();
/// The common columns, and then these.
std::vector<Column> trackedColumns(std::initializer_list<Column> more);
Row trackedRow(const store::Tracked& tracked, std::initializer_list<Cell> more);

/// For a report's newer columns, which come last so that the others keep their places.
std::vector<Column> followedBy(std::vector<Column> columns, std::initializer_list<Column> more);

/// For Report::totals.
template <const std::string_view& Kind>
std::optional<store::Page<store::Subtotal>> trackedTotals(store::Snapshot& snapshot, const Filter& filter) {
    return store::totalTracked(snapshot.db, Kind, filter);
}

} // namespace counterfoil::reports
