#pragma once

#include "core/tables/headers.h"
#include "core/values/money.h"
#include "core/values/time.h"

#include <map>
#include <span>

namespace counterfoil::tables {

class Workbook;

/// A column that a reader wants. Headers match whatever their letter case, spacing and punctuation, and with a
/// unit or an offset after them.
struct Field {
    std::string name;
    /// Other headers that it goes by, the preferred one first.
    std::vector<std::string> aliases;
    bool required = true;
    /// It holds words, so bare digits in it may be the rest of the figure before it.
    bool isProse = false;
};

/// One kind of file, known by the headers of its required fields.
struct Layout {
    /// For messages: "an opening balances file".
    Message description;
    std::vector<Field> fields;
    /// Unless a byte order mark, or else the user, names another.
    std::string encoding = "UTF-8";
    Quoting quoting = Quoting::Usual;
    /// Headers that are known, and need not be read.
    std::vector<std::string> harmless;
    /// The last column is free text in which the separator stands bare, so a row may be wider than the header.
    bool endsInBareText = false;
};

inline constexpr std::size_t maxColumnsToIgnore = 100;
/// Throws a Failure if there are too many, or one is too long or not UTF-8.
void checkColumnNames(std::span<const std::string> names);
/// From "a,b", checked.
std::vector<std::string> splitColumnNames(std::string_view names);

/// Reads a table as people and spreadsheets save it: as xlsx, or separated by commas, semicolons, tabs or bars, with
/// titles above the header and empty rows anywhere. Every error is a Failure `invalid_request` that names the line and
/// the cause.
///
///     CsvReader reader(file, layouts, encodingThatTheUserNamed);
///     while (reader.next()) { use(reader.id("account"), reader.amount("balance", currency)); }
///
/// After a Failure from a cell, `next` goes on with the following row. One from `next` ends the file.
class CsvReader {
public:
    /// Finds the header of the first layout that has one in the file. The device must outlive the reader.
    CsvReader(QIODevice& device, std::span<const Layout> layouts, const std::optional<std::string>& encoding = {});

    /// Which of the layouts the file has.
    std::size_t layout() const { return layout_; }
    /// The name of the workbook's sheet; empty for a text file.
    const std::string& sheet() const { return sheet_; }
    const CsvRow& header() const { return header_; }
    bool hasColumn(std::string_view field) const { return columns_.contains(field); }
    /// As the file spells it.
    std::string heading(std::string_view field) const;
    /// Headers that belong to no field, perhaps because they are misspelt.
    const std::vector<std::string>& otherColumns() const { return otherColumns_; }
    /// Throws a Failure, with the fact `columns`, if the header of one of those may change what the rows mean and the
    /// user has not said to ignore it. From then on, `next` throws when a cell of one does. A column that is
    /// ignored is not read even if it is a field.
    void refuseDoubtfulColumns(std::span<const std::string> ignored);
    /// The rows that stand above the header.
    const std::vector<CsvRow>& titles() const { return titles_; }

    /// Moves to the next row that is neither empty nor the header again.
    bool next();
    const CsvRow& row() const { return row_; }
    std::int64_t line() const { return row_.line; }
    /// Whether the row is one of totals: it has such a label in the field that every other row is known by, or has
    /// nothing there and elsewhere a label or only figures.
    bool isTotal(std::string_view keyField) const;

    /// Whether the row has anything in this field. The typed readers below refuse an empty cell.
    bool has(std::string_view field) const { return !id(field).empty(); }
    /// The cell as it is; empty if the file has no such column.
    const std::string& text(std::string_view field) const;
    /// A number or name, without the marks that keep it text in a spreadsheet. Refuses damage such as 4.2E+27.
    std::string id(std::string_view field) const;
    /// Figures are read in the unit that the header or a title states, and a dash is zero.
    Money amount(std::string_view field, Currency currency) const;
    /// In units of 10^-decimals, for figures finer than the currency's minor unit.
    std::int64_t decimal(std::string_view field, int decimals, Currency currency) const;
    std::int64_t integer(std::string_view field) const;
    /// The day in the zone.
    Date date(std::string_view field, const Zone& zone) const { return date(field, {}, zone); }
    Date date(std::string_view dateField, std::string_view timeField, const Zone& zone) const;
    /// A time without an offset is on the zone's clock, and a date alone is the start of that day.
    Instant instant(std::string_view field, const Zone& zone) const { return instant(field, {}, zone); }
    /// From a date beside a time of day. Either may hold the whole instant, and the other be missing.
    Instant instant(std::string_view dateField, std::string_view timeField, const Zone& zone) const;

    /// Throws 'Line 7: "x" in the column "amount" COMPLAINT.'
    [[noreturn]] void refuse(std::string_view field, const Message& complaint) const;

    /// Takes the current row as the header of a second table, as under the rows of a bill. False if it is not one.
    bool switchTo(const Layout& layout);

private:
    using Columns = std::map<std::string, std::size_t, std::less<>>;

    void openText(QIODevice& device, std::span<const Layout> layouts, const std::optional<std::string>& encoding);
    void takeColumns(Columns columns);
    template <class Read>
    auto spelt(std::string_view field, Read read) const;
    template <class Read>
    auto moment(std::string_view dateField, std::string_view timeField, Read read) const;
    std::int64_t figure(std::string_view field, int decimals, std::optional<Currency> currency) const;
    /// Null if the file has no such column.
    const Header* headerOf(std::string_view field) const;
    void refuseMergedRows() const;
    bool spillsOverHeader() const;
    void refuseSplitFigure(std::string_view field, bool isAmount) const;
    [[noreturn]] void refuseColumns(std::int64_t line, const std::vector<std::size_t>& columns) const;
    std::string nameOfColumn(std::size_t at) const;

    std::shared_ptr<const Workbook> workbook_;
    std::string sheet_;
    std::unique_ptr<Rows> rows_;
    char separator_ = ',';
    std::size_t layout_ = 0;
    Layout inUse_;
    Columns columns_;
    CsvRow header_;
    std::vector<Header> headers_;
    std::vector<std::string> otherColumns_;
    /// Where the columns are that are neither read nor harmless, and which of them the user has not ignored.
    std::vector<std::size_t> unknown_;
    std::vector<std::size_t> watched_;
    std::optional<Unit> titleUnit_;
    std::vector<CsvRow> titles_;
    std::optional<Zone> titleZone_;
    CsvRow row_;
    bool misaligned_ = false;
};

} // namespace counterfoil::tables
