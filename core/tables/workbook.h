#pragma once

#include "core/tables/rows.h"
#include "core/tables/sheet_cells.h"
#include "core/tables/xml_part.h"

namespace counterfoil::tables {

inline constexpr std::int64_t maxWorkbookBytes = 128 << 20;
/// Of a sheet's XML, and again of the text that its cells come to.
inline constexpr std::int64_t maxSheetBytes = std::int64_t{1} << 30;
/// The texts that cells share are held in memory.
inline constexpr std::int64_t maxSharedTextBytes = 192 << 20;
inline constexpr std::size_t maxSheets = 100;

/// Whether the file is a spreadsheet's own, even of a format that Workbook refuses. Leaves it where it was.
bool isWorkbook(QIODevice& file);

/// An xlsx file. CsvReader is the way to use it.
class Workbook {
public:
    struct Sheet {
        std::string name;
        std::string part;
        bool hidden = false;
    };

    /// Throws a Failure that names the cause: another format, a password, damage or a limit.
    explicit Workbook(QIODevice& file);

    const std::vector<Sheet>& sheets() const { return sheets_; }
    /// The workbook must outlive them.
    std::unique_ptr<Rows> rowsOf(const Sheet& sheet) const;

private:
    class Contents;
    class Styles;
    class SharedTexts;
    class SheetRows;

    QByteArray bytes_;
    ZipReader archive_;
    std::vector<Sheet> sheets_;
    DateSystem dates_ = DateSystem::From1900;
    /// Its writer left the formulas for a spreadsheet to work out.
    bool uncalculated_ = false;
    /// By a cell's style.
    std::vector<NumberFormat> formats_;
    /// End to end, and where each begins; the last is where the last ends.
    std::string texts_;
    std::vector<std::uint32_t> textStarts_{0};
};

} // namespace counterfoil::tables
