#pragma once

#include "core/values/problem.h"

#include <optional>
#include <string>
#include <vector>

namespace counterfoil::tables {

inline constexpr std::size_t maxCsvRowBytes = 1024 * 1024;
inline constexpr std::size_t maxCsvColumns = 16'384;

/// A workbook's cell that has no value. It matters only if it is read.
struct CellFlaw {
    enum class Kind { Error, NoResult };

    std::size_t column = 0;
    Kind kind = Kind::Error;
};

struct CsvRow {
    /// Where the row starts, from 1.
    std::int64_t line = 0;
    /// In UTF-8, without the empty ones at the end.
    std::vector<std::string> cells;
    /// How many cells there were, those included.
    std::size_t width = 0;
    std::vector<CellFlaw> flaws;
};

/// Cells of one column that a workbook shows as one. Only the first has the value.
struct MergedCells {
    std::size_t column = 0;
    std::int64_t firstLine = 0;
    std::int64_t lastLine = 0;
};

/// The rows of a CSV file or of a workbook's sheet, as text.
class Rows {
public:
    /// The next row that has anything in it.
    virtual std::optional<CsvRow> next() = 0;
    /// Known once the rows have ended.
    virtual std::vector<MergedCells> mergedDown() const { return {}; }
    virtual ~Rows() = default;
};

/// The Failure "Line 7: COMPLAINT."
class BadLine : public Failure {
public:
    BadLine(std::int64_t line, const Message& complaint);

    /// For a list that has the line in a column of its own.
    const Message& complaint() const { return complaint_; }

private:
    Message complaint_;
};

[[noreturn]] void refuseLine(std::int64_t line, const Message& complaint);

} // namespace counterfoil::tables
