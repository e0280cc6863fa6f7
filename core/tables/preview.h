#pragma once

#include "core/tables/csv_reader.h"

namespace counterfoil::tables {

/// The start of a file's table, as its reader sees it. It is cut to a size that a form can show.
struct Preview {
    struct Heading {
        std::string text;
        bool isRead = false;
    };

    /// Such as "a plain bill".
    Message layout;
    /// Empty unless the file is a workbook.
    std::string sheet;
    std::vector<Heading> headings;
    std::vector<CsvRow> rows;
};

Preview previewOf(QIODevice& file, std::span<const Layout> layouts, const std::optional<std::string>& encoding);

} // namespace counterfoil::tables
