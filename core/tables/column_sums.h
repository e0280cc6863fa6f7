#pragma once

#include "core/tables/csv_reader.h"

namespace counterfoil::tables {

/// The sums of a table's columns, to hold its rows of totals against.
class ColumnSums {
public:
    void add(std::string_view field, WideSum units);

    /// Whether this is the sum of all rows so far, or of those since the last total.
    bool agrees(std::string_view field, WideSum units) const;
    /// For the reader's row, which is a total: throws a Failure unless the cell is empty or agrees. The figures are in
    /// units of 10^-decimals, and are quantities if there is no currency.
    void check(const CsvReader& reader, std::string_view field, int decimals, std::optional<Currency> currency);

private:
    struct Sum {
        WideSum all = 0;
        WideSum sinceLastTotal = 0;
    };

    Sum sumOf(std::string_view field) const;

    std::map<std::string, Sum, std::less<>> sums_;
};

} // namespace counterfoil::tables
