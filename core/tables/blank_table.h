#pragma once

#include "core/tables/export.h"

namespace counterfoil::tables {

/// A column of a file that people are to fill in.
struct BlankColumn {
    std::string header;
    /// Text keeps long numbers whole, which a spreadsheet would round.
    ColumnType type = ColumnType::Text;
    bool required = false;
    Message meaning;
    std::string example;
};

/// The headers and no rows, as xlsx or CSV. A workbook explains its columns on a second sheet.
std::string blankTable(Format format, std::span<const BlankColumn> columns, Language language);

} // namespace counterfoil::tables
