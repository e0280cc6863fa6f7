#pragma once

#include "gui/widgets/lists/table_model.h"

#include <set>

namespace counterfoil::gui {

/// Where the row about the same thing is now, among those in memory.
std::optional<int> rowOf(const TableModel& rows, const Record& subject);

/// An action on some rows of a queue, and the rows whose turn comes after them.
class QueueTurn {
public:
    using Waits = std::function<bool(const Record&)>;

    /// `waits` tells the rows that the action applies to.
    QueueTurn(const TableModel& rows, const std::set<int>& selected, Waits waits);

    /// Whether the list shows that the action was done: this row of the selection is gone, or no longer waits.
    bool hasDealtWith(const TableModel& rows, const Record& row) const;
    /// The nearest row below the selection that still waits, or else the nearest above.
    std::optional<int> nextRow(const TableModel& rows) const;

private:
    Waits waits_;
    std::vector<Record> selected_;
    std::vector<Record> next_;
};

} // namespace counterfoil::gui
