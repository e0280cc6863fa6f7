#include "gui/widgets/lists/queue_turn.h"

#include <algorithm>

namespace counterfoil::gui {
namespace {

/// More than one, since a colleague may take the very next.
constexpr std::size_t turnsRemembered = 10;

bool sameSubject(const Record& one, const Record& other) {
    return std::ranges::all_of(one.columns(), [&](const Column& column) {
        return !column.identifies || one.cell(column.name) == other.cell(column.name);
    });
}

} // namespace

std::optional<int> rowOf(const TableModel& rows, const Record& subject) {
    for (int row = 0; row < rows.rowCount(); ++row) {
        if (const auto record = rows.record(row); record && sameSubject(*record, subject)) {
            return row;
        }
    }
    return std::nullopt;
}

QueueTurn::QueueTurn(const TableModel& rows, const std::set<int>& selected, Waits waits) : waits_(std::move(waits)) {
    for (const int row : selected) {
        selected_.push_back(rows.record(row).value());
    }
    for (const int step : {1, -1}) {
        for (int row = *selected.rbegin(); rows.rowAt(row) != nullptr && next_.size() < turnsRemembered; row += step) {
            if (auto record = rows.record(row); record && !selected.contains(row) && waits_(*record)) {
                next_.push_back(std::move(*record));
            }
        }
    }
}

bool QueueTurn::hasDealtWith(const TableModel& rows, const Record& row) const {
    if (std::ranges::none_of(selected_, [&](const Record& one) { return sameSubject(one, row); })) {
        return false;
    }
    const auto now = rowOf(rows, row);
    return !now || !waits_(rows.record(*now).value());
}

std::optional<int> QueueTurn::nextRow(const TableModel& rows) const {
    for (const Record& record : next_) {
        if (const auto row = rowOf(rows, record); row && waits_(rows.record(*row).value())) {
            return row;
        }
    }
    return std::nullopt;
}

} // namespace counterfoil::gui
