#pragma once

#include "core/values/table.h"

#include <QString>

namespace counterfoil::gui {

/// One row of a list, read by its columns' names. A missing column reads as an empty cell.
class Record {
public:
    Record(std::vector<Column> columns, Row row) : columns_(std::move(columns)), row_(std::move(row)) {}

    const std::vector<Column>& columns() const { return columns_; }
    const Row& cells() const { return row_; }
    const Cell& cell(std::string_view column) const;
    /// As the server spells it, to be sent back in a path or filter.
    std::string key(std::string_view column) const;
    QString text(std::string_view column) const { return QString::fromStdString(key(column)); }
    std::int64_t integer(std::string_view column) const;
    bool has(std::string_view column) const { return !key(column).empty(); }

    friend bool operator==(const Record&, const Record&) = default;

private:
    std::vector<Column> columns_;
    Row row_;
};

} // namespace counterfoil::gui
