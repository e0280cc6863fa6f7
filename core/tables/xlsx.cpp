#include "core/tables/formats.h"
#include "core/tables/output_file.h"

#include <QRegularExpression>

#include <xlsxwriter.h>

#include <algorithm>
#include <cmath>

namespace counterfoil::tables {
namespace {

constexpr lxw_row_t sheetRows = 1'048'576;
/// A spreadsheet keeps 15 digits of a number; a longer one is written as text, whole.
constexpr WideSum firstInexact = 1'000'000'000'000'000;
constexpr double serialOf1970 = 25'569;

/// Spells what XML cannot hold, and text that looks like such a spelling, as Office Open XML's _xHHHH_.
std::string escapedForSheet(const std::string& text) {
    if (text.find("_x") == std::string::npos && text.find('\0') == std::string::npos &&
        text.find("\xEF\xBF") == std::string::npos) {
        return text;
    }
    static const QRegularExpression lookalike("_(?=x[0-9A-Fa-f]{4}_)");
    QString escaped = QString::fromStdString(text).replace(lookalike, "_x005F_");
    for (const char16_t unfit : {u'\0', u'\xFFFE', u'\xFFFF'}) {
        escaped.replace(QChar(unfit), QString::asprintf("_x%04X_", unsigned{unfit}));
    }
    return escaped.toStdString();
}

class XlsxExport final : public Export {
public:
    explicit XlsxExport(ExportSetup setup)
        : setup_(std::move(setup)), file_(setup_.file), widths_(setup_.columns.size()) {
        std::string folder = scratch_ / "";
        lxw_workbook_options options{.constant_memory = 1, .tmpdir = folder.data(), .use_zip64 = 0};
        book_.reset(workbook_new_opt((scratch_ / "book.xlsx").c_str(), &options));
        check(book_ ? LXW_NO_ERROR : LXW_ERROR_MEMORY_MALLOC_FAILED);
        for (lxw_format** header : {&bold_, &overNumbers_}) {
            *header = workbook_add_format(book_.get());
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
        check(workbook_close(book_.release()));
        file_.copyFrom(scratch_ / "book.xlsx");
        file_.commit();
    }

private:
    static constexpr lxw_row_t rowsMeasured = 1000;

    struct Abandon {
        void operator()(lxw_workbook* book) const {
            // The library closes a sheet's temporary file only when it writes the sheet.
            for (const lxw_worksheet* sheet = STAILQ_FIRST(book->worksheets); sheet != nullptr;
                 sheet = STAILQ_NEXT(sheet, list_pointers)) {
                std::fclose(sheet->optimize_tmpfile);
            }
            lxw_workbook_free(book);
        }
    };

    void addSheet(const std::string& name) {
        check(workbook_validate_sheet_name(book_.get(), name.c_str()));
        sheet_ = workbook_add_worksheet(book_.get(), name.c_str());
        check(sheet_ != nullptr ? LXW_NO_ERROR : LXW_ERROR_CREATING_TMPFILE);
        row_ = 0;
    }

    void startSheet() {
        const std::string name = setup_.heading.worded("sheet", "Report");
        addSheet(++sheets_ == 1 ? name : name + ' ' + std::to_string(sheets_));
        for (std::size_t at = 0; at < widths_.size(); ++at) {
            const ColumnType type = setup_.columns[at].type;
            const bool words = type == ColumnType::Text || type == ColumnType::Id || type == ColumnType::Word;
            putText(at, setup_.columns[at].name, words ? bold_ : overNumbers_);
            measure(at, setup_.columns[at].name);
        }
        worksheet_freeze_panes(sheet_, ++row_, 0);
        worksheet_repeat_rows(sheet_, 0, 0);
        worksheet_set_landscape(sheet_);
        worksheet_fit_to_pages(sheet_, 1, 0);
    }

    void endSheet() {
        for (std::size_t at = 0; at < widths_.size(); ++at) {
            // Leaves room for the filter's button, and for longer numbers further down.
            const double room = setup_.columns[at].type == ColumnType::Amount ? 8 : 4;
            check(worksheet_set_column(sheet_, lxw_col_t(at), lxw_col_t(at), widths_[at] + room, nullptr));
        }
        check(worksheet_autofilter(sheet_, 0, 0, row_ - 1, lxw_col_t(widths_.size() - 1)));
    }

    /// Titles and totals get a sheet of their own, so that the table can be sorted, filtered and summed as it is.
    void writeAbout() {
        addSheet(setup_.heading.worded("about", "About"));
        worksheet_fit_to_pages(sheet_, 1, 0);
        check(worksheet_set_column(sheet_, 0, 1, 45, nullptr));
        const Heading& heading = setup_.heading;
        for (const std::string& line : {heading.title, heading.subtitle, heading.provenance,
                                        heading.worded("zone", "Times are in %1", heading.zone.name())}) {
            putText(0, line, row_ == 0 ? bold_ : nullptr);
            ++row_;
        }
        for (const auto& [currency, totals] : totals_.byCurrency()) {
            ++row_;
            for (std::size_t at = 0; at < totals.size(); ++at) {
                if (std::holds_alternative<Amount>(totals[at])) {
                    putText(0,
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
        using Days = std::chrono::duration<double, std::chrono::days::period>;
        const auto fits = [](WideSum number) { return number > -firstInexact && number < firstInexact; };
        const auto* integer = std::get_if<std::int64_t>(&cell);
        const auto* amount = std::get_if<Amount>(&cell);
        if (integer != nullptr && fits(*integer)) {
            putNumber(column, static_cast<double>(*integer), "0");
        } else if (amount != nullptr && fits(amount->minor)) {
            const int decimals = amount->currency.decimals();
            putNumber(column, static_cast<double>(amount->minor) / std::pow(10, decimals),
                      "#,##" + formatDecimal(0, decimals));
        } else if (const auto* date = std::get_if<Date>(&cell)) {
            putNumber(column, serialOf1970 + Days(date->time_since_epoch()).count(), "yyyy-mm-dd");
        } else if (const auto* instant = std::get_if<Instant>(&cell)) {
            const auto clock = std::chrono::floor<std::chrono::seconds>(setup_.heading.zone.wallClock(*instant));
            putNumber(column, serialOf1970 + Days(clock.time_since_epoch()).count(), "yyyy-mm-dd hh:mm:ss");
        } else if (const std::string text = cellText(cell, setup_.heading.zone); !text.empty()) {
            putText(column, text, formatOf("@"));
        }
    }

    void putNumber(std::size_t column, double number, const std::string& pattern) {
        check(worksheet_write_number(sheet_, row_, lxw_col_t(column), number, formatOf(pattern)));
    }

    void putText(std::size_t column, const std::string& text, lxw_format* format) {
        check(worksheet_write_string(sheet_, row_, lxw_col_t(column), escapedForSheet(text).c_str(), format));
    }

    lxw_format* formatOf(const std::string& pattern) {
        lxw_format*& format = formats_[pattern];
        if (format == nullptr) {
            format = workbook_add_format(book_.get());
            format_set_num_format(format, pattern.c_str());
        }
        return format;
    }

    void measure(std::size_t column, const std::string& text) {
        // A Chinese character has three bytes and is two digits wide.
        const auto wide = std::ranges::count_if(text, [](unsigned char c) { return c >= 0xE0; });
        widths_[column] = std::max(widths_[column], std::min(static_cast<double>(std::ssize(text) - wide), 66.0));
    }

    void check(lxw_error error) const {
        if (error != LXW_NO_ERROR) {
            const std::string_view cause = lxw_strerror(error);
            file_.fail(Message::verbatim(cause.substr(0, cause.rfind('.'))));
        }
    }

    ExportSetup setup_;
    OutputFile file_;
    Scratch scratch_;
    std::unique_ptr<lxw_workbook, Abandon> book_;
    lxw_worksheet* sheet_ = nullptr;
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
