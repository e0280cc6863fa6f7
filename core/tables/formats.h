#pragma once

#include "core/tables/export.h"

namespace counterfoil::tables {

/// What every format is opened with.
struct ExportSetup {
    std::filesystem::path file;
    Heading heading;
    std::vector<Column> columns;
};

std::unique_ptr<Export> openCsv(ExportSetup setup);
std::unique_ptr<Export> openJson(ExportSetup setup);
std::unique_ptr<Export> openJsonLines(ExportSetup setup);
std::unique_ptr<Export> openXlsx(ExportSetup setup);
std::unique_ptr<Export> openPdf(ExportSetup setup);
std::unique_ptr<Export> openHledger(ExportSetup setup);

} // namespace counterfoil::tables
