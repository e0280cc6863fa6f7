#pragma once

#include "core/bank/statement_file.h"
#include "core/tables/csv_reader.h"

// A statement as a table, in CSV or xlsx.
namespace counterfoil::bank {

/// With a column for each direction, and with one for both.
std::vector<tables::Layout> sheetLayouts();

/// What the rows above and below the table say, each as a label and a value.
struct SheetNotes {
    struct Figure {
        Money amount;
        std::int64_t line = 0;
    };

    std::string number;
    std::optional<Date> first;
    std::optional<Date> last;
    std::optional<Figure> opening;
    std::optional<Figure> closing;
    std::optional<Figure> moneyIn;
    std::optional<Figure> moneyOut;

    /// Whether the row has any such label.
    bool take(const tables::CsvRow& row, Currency currency);
    /// The same for a row whose label stands alone, with the figure under the header of the balances.
    bool takeBalanceRow(const tables::CsvReader& reader, Currency currency);
};

} // namespace counterfoil::bank
