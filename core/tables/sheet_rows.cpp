#include "core/tables/workbook.h"
#include "core/tables/workbook_xml.h"

#include <algorithm>
#include <deque>

namespace counterfoil::tables {
namespace {

constexpr std::int64_t maxSheetRows = 1'048'576;

/// "C7", with the column from 0 and the line from 1.
struct CellPlace {
    std::size_t column = 0;
    std::int64_t line = 0;
};

std::optional<CellPlace> placeOf(std::string_view reference) {
    const std::size_t letters = reference.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const auto line = letters >= 1 && letters <= 3 ? indexIn(reference.substr(letters)) : std::nullopt;
    if (!line) {
        return std::nullopt;
    }
    std::size_t column = 0;
    for (const char letter : reference.substr(0, letters)) {
        column = column * 26 + (letter - 'A' + 1);
    }
    return CellPlace{column - 1, *line};
}

} // namespace

class Workbook::SheetRows final : public Rows, private XmlPart::Handler {
public:
    SheetRows(const Workbook& book, const Sheet& sheet)
        : book_(book), part_(book.archive_, sheet.part, maxSheetBytes),
          room_(std::min(maxSheetBytes, mostUnpackedFrom(book.bytes_.size()))) {}

    std::optional<CsvRow> next() override {
        while (!ready_.empty() || part_.parseMore(*this)) {
            if (!ready_.empty()) {
                CsvRow row = spelt(ready_.front());
                ready_.pop_front();
                if (!row.cells.empty()) {
                    return row;
                }
            }
        }
        return std::nullopt;
    }

    std::vector<MergedCells> mergedDown() const override { return merged_; }

private:
    struct StoredCell {
        std::size_t column = 0;
        std::string type;
        std::size_t style = 0;
        bool isFormula = false;
        std::string value;
    };

    /// Rows wait as they are stored, since a few bytes can stand for a long text or a row of thousands of cells.
    struct StoredRow {
        std::int64_t line = 0;
        std::vector<StoredCell> cells;
    };

    void open(std::string_view name, const XmlPart::Attributes& attributes) override {
        inline_.open(name);
        if (name == "c") {
            openCell(attributes);
        } else if (name == "f") {
            cell_.isFormula = true;
        } else if (name == "row") {
            const std::int64_t line = attributes["r"].empty() ? row_.line + 1 : indexIn(attributes["r"]).value_or(0);
            if (line <= row_.line || line > maxSheetRows) {
                refuseNextRow();
            }
            row_ = {line};
            nextColumn_ = 0;
        } else if (name == "mergeCell") {
            noteMerged(attributes["ref"]);
        }
    }

    [[noreturn]] void refuseNextRow() const {
        refuseLine(row_.line + 1, Message::of("a sheet may have %1 rows, in their order", maxSheetRows));
    }

    void openCell(const XmlPart::Attributes& attributes) {
        const auto place = attributes["r"].empty() ? CellPlace{nextColumn_} : placeOf(attributes["r"]);
        if (!place || place->column < nextColumn_ || place->column >= maxCsvColumns) {
            refuseLine(row_.line, Message::of("a row may have %1 cells, in their order", maxCsvColumns));
        }
        nextColumn_ = place->column + 1;
        cell_ = {place->column, std::string(attributes["t"]), indexIn(attributes["s"]).value_or(0)};
    }

    void close(std::string_view name, std::string_view text) override {
        inline_.close(name, text);
        if (name == "v" || name == "is") {
            cell_.value = name == "v" ? std::string(text) : inline_.take();
        } else if (name == "c" && (cell_.isFormula || !cell_.value.empty())) {
            storedBytes_ += cell_.value.size() + cell_.type.size();
            requireShortRow(row_.line, storedBytes_);
            row_.cells.push_back(std::exchange(cell_, {}));
        } else if (name == "row" && !row_.cells.empty()) {
            // Cells that stand outside any row would come under the last one's number.
            if (row_.line == std::exchange(lastClosedLine_, row_.line)) {
                refuseNextRow();
            }
            ready_.push_back({row_.line, std::exchange(row_.cells, {})});
            storedBytes_ = 0;
        }
    }

    void noteMerged(std::string_view range) {
        const std::size_t colon = range.find(':');
        const auto first = placeOf(range.substr(0, colon));
        const auto last = placeOf(range.substr(colon + 1));
        if (first && last && first->column == last->column && first->line < last->line &&
            std::ssize(merged_) < maxSheetRows) {
            merged_.push_back({first->column, first->line, last->line});
        }
    }

    static void requireShortRow(std::int64_t line, std::size_t bytes) {
        if (bytes > maxCsvRowBytes) {
            refuseLine(line, Message::of("a row may be 1 MiB long at most"));
        }
    }

    CsvRow spelt(const StoredRow& stored) {
        CsvRow row{.line = stored.line};
        std::size_t bytes = 0;
        for (const StoredCell& cell : stored.cells) {
            const bool unworked = cell.isFormula && ((cell.value.empty() && cell.type != "str") ||
                                                     (cell.value == "0" && book_.uncalculated_));
            const std::optional<std::string> text = unworked ? "=?" : textOf(cell);
            if (!text) {
                refuseLine(row.line, Message::of("cell %1 of the row is damaged", cell.column + 1));
            }
            requireShortRow(row.line, bytes += text->size());
            // As in a CSV file, where space around a cell does not count.
            if (const std::size_t first = text->find_first_not_of(" \t"); first != std::string::npos) {
                row.cells.resize(cell.column);
                row.cells.push_back(text->substr(first, text->find_last_not_of(" \t") + 1 - first));
            }
            if (unworked || cell.type == "e") {
                row.flaws.push_back({cell.column, unworked ? CellFlaw::Kind::NoResult : CellFlaw::Kind::Error});
            }
        }
        row.width = row.cells.size();
        room_ -= static_cast<std::int64_t>(bytes + row.width);
        if (room_ < 0) {
            refuseLine(row.line, Message::of("the sheet comes to far more than its file holds; delete stray cells to "
                                             "the right of the table, or save it as CSV"));
        }
        return row;
    }

    std::optional<std::string> textOf(const StoredCell& cell) const {
        if (cell.type == "s") {
            const std::size_t index = indexIn(cell.value).value_or(book_.textStarts_.size());
            if (index + 1 >= book_.textStarts_.size()) {
                return std::nullopt;
            }
            const std::size_t start = book_.textStarts_[index];
            return textOfString(std::string_view(book_.texts_).substr(start, book_.textStarts_[index + 1] - start));
        }
        if (cell.type == "b") {
            return cell.value == "0" ? "FALSE" : "TRUE";
        }
        if (cell.type.empty() || cell.type == "n") {
            const bool styled = cell.style < book_.formats_.size();
            return textOfNumber(cell.value, styled ? book_.formats_[cell.style] : NumberFormat(), book_.dates_);
        }
        return textOfString(cell.value);
    }

    const Workbook& book_;
    XmlPart part_;
    /// How much more the sheet may come to, counted as a CSV file would be.
    std::int64_t room_;
    std::deque<StoredRow> ready_;
    StoredRow row_;
    std::int64_t lastClosedLine_ = 0;
    std::size_t storedBytes_ = 0;
    std::size_t nextColumn_ = 0;
    StoredCell cell_;
    RichText inline_;
    std::vector<MergedCells> merged_;
};

std::unique_ptr<Rows> Workbook::rowsOf(const Sheet& sheet) const {
    return std::make_unique<SheetRows>(*this, sheet);
}

} // namespace counterfoil::tables
