#include "core/tables/formats.h"
#include "core/tables/workbook_writer.h"

#include <algorithm>

namespace counterfoil::tables {
namespace {

constexpr lxw_row_t sheetRows = 1'048'576;

class XlsxExport final : public Export {
public:
    explicit XlsxExport(ExportSetup setup)
        : setup_(std::move(setup)), book_(setup_.file), widths_(setup_.columns.size()) {
        for (lxw_format** header : {&bold_, &overNumbers_}) {
            *header = book_.addFormat();
            format_set_bold(*header);
            format_set_bg_color(*header, 0xE8ECF1);
            format_set_indent(*header, 1);
        }
        format_set_align(overNumbers_, LXW_ALIGN_RIGHT);
        format_set_indent(formatOf("@"), 1);
        startSheet();
    }

    void write(std::span<const Row> rows) override {
        for (const Row& row : rows) {
            if (row_ == sheetRows) {
                endSheet();
                startSheet();
            }
            totals_.add(setup_.columns, row);
            for (std::size_t at = 0; at < widths_.size(); ++at) {
                put(at, row.at(at));
                if (row_ <= rowsMeasured) {
                    measure(at, cellText(row[at], setup_.heading.zone));
                }
            }
            ++row_;
        }
    }

    void finish() override {
        endSheet();
        writeAbout();
        book_.finish();
    }

private:
    static constexpr lxw_row_t rowsMeasured = 1000;

    void addSheet(const std::string& name) {
        book_.addSheet(name);
        row_ = 0;
    }

    void startSheet() {
        const std::string name = setup_.heading.worded("sheet", "Report");
        addSheet(++sheets_ == 1 ? name : name + ' ' + std::to_string(sheets_));
        for (std::size_t at = 0; at < widths_.size(); ++at) {
            const ColumnType type = setup_.columns[at].type;
            const bool words = type == ColumnType::Text || type == ColumnType::Id || type == ColumnType::Word;
            book_.putText(row_, at, setup_.columns[at].name, words ? bold_ : overNumbers_);
            measure(at, setup_.columns[at].name);
        }
        worksheet_freeze_panes(book_.sheet(), ++row_, 0);
        worksheet_repeat_rows(book_.sheet(), 0, 0);
        worksheet_set_landscape(book_.sheet());
        worksheet_fit_to_pages(book_.sheet(), 1, 0);
    }

    void endSheet() {
        for (std::size_t at = 0; at < widths_.size(); ++at) {
            // Leaves room for the filter's button, and for longer numbers further down.
            const double room = setup_.columns[at].type == ColumnType::Amount ? 8 : 4;
            book_.check(worksheet_set_column(book_.sheet(), lxw_col_t(at), lxw_col_t(at), widths_[at] + room, nullptr));
        }
        book_.check(worksheet_autofilter(book_.sheet(), 0, 0, row_ - 1, lxw_col_t(widths_.size() - 1)));
    }

    /// Titles and totals get a sheet of their own, so that the table can be sorted, filtered and summed as it is.
    void writeAbout() {
        addSheet(setup_.heading.worded("about", "About"));
        worksheet_fit_to_pages(book_.sheet(), 1, 0);
        book_.check(worksheet_set_column(book_.sheet(), 0, 1, 45, nullptr));
        const Heading& heading = setup_.heading;
        for (const std::string& line : {heading.title, heading.subtitle, heading.provenance,
                                        heading.worded("zone", "Times are in %1", heading.zone.name())}) {
            book_.putText(row_, 0, line, row_ == 0 ? bold_ : nullptr);
            ++row_;
        }
        for (const auto& [currency, totals] : totals_.byCurrency()) {
            ++row_;
            for (std::size_t at = 0; at < totals.size(); ++at) {
                if (std::holds_alternative<Amount>(totals[at])) {
                    book_.putText(row_, 0,
                                  heading.worded("total_of", "Total %1, %2", setup_.columns[at].name,
                                                 std::string(currency.code())),
                                  bold_);
                    put(1, totals[at]);
                    ++row_;
                }
            }
        }
    }

    void put(std::size_t column, const Cell& cell) {
        book_.put(row_, column, cell, setup_.heading.zone,
                  [this](const std::string& pattern) { return formatOf(pattern); });
    }

    lxw_format* formatOf(const std::string& pattern) {
        lxw_format*& format = formats_[pattern];
        if (format == nullptr) {
            format = book_.addFormat();
            format_set_num_format(format, pattern.c_str());
        }
        return format;
    }

    void measure(std::size_t column, const std::string& text) {
        widths_[column] = std::max(widths_[column], std::min(widthInSheet(text), 66.0));
    }

    ExportSetup setup_;
    WorkbookWriter book_;
    lxw_row_t row_ = 0;
    int sheets_ = 0;
    lxw_format* bold_ = nullptr;
    lxw_format* overNumbers_ = nullptr;
    std::map<std::string, lxw_format*> formats_;
    std::vector<double> widths_;
    Totals totals_;
};

} // namespace

std::unique_ptr<Export> openXlsx(ExportSetup setup) {
    return std::make_unique<XlsxExport>(std::move(setup));
}

} // namespace counterfoil::tables
