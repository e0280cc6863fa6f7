#pragma once

#include "core/tables/export.h"

#include <map>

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

/// The sums of the totalled columns, one row per currency.
class Totals {
public:
    void add(const std::vector<Column>& columns, const Row& row);
    /// Each row is as wide as the table, and empty in the other columns.
    const std::map<Currency, Row>& byCurrency() const { return rows_; }

private:
    std::map<Currency, Row> rows_;
};

/// A cell as people read it: amounts as decimals, instants on the zone's clock.
std::string cellText(const Cell& cell, const Zone& zone);
/// Whether a spreadsheet would run the text instead of showing it.
bool readsAsFormula(std::string_view cell);

} // namespace counterfoil::tables
