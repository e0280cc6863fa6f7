#include "core/tables/workbook_writer.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace counterfoil::tables {
namespace {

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

} // namespace

WorkbookWriter::WorkbookWriter(const std::filesystem::path& file) : file_(file) {
    std::string folder = scratch_ / "";
    lxw_workbook_options options{.constant_memory = 1, .tmpdir = folder.data(), .use_zip64 = 0};
    book_.reset(workbook_new_opt((scratch_ / "book.xlsx").c_str(), &options));
    check(book_ ? LXW_NO_ERROR : LXW_ERROR_MEMORY_MALLOC_FAILED);
}

void WorkbookWriter::Abandon::operator()(lxw_workbook* book) const {
    // The library closes a sheet's temporary file only when it writes the sheet.
    for (const lxw_worksheet* sheet = STAILQ_FIRST(book->worksheets); sheet != nullptr;
         sheet = STAILQ_NEXT(sheet, list_pointers)) {
        std::fclose(sheet->optimize_tmpfile);
    }
    lxw_workbook_free(book);
}

void WorkbookWriter::setCreated(Instant at) {
    lxw_doc_properties properties{};
    properties.created = std::chrono::system_clock::to_time_t(at);
    check(workbook_set_properties(book_.get(), &properties));
}

void WorkbookWriter::addSheet(const std::string& name) {
    check(workbook_validate_sheet_name(book_.get(), name.c_str()));
    sheet_ = workbook_add_worksheet(book_.get(), name.c_str());
    check(sheet_ != nullptr ? LXW_NO_ERROR : LXW_ERROR_CREATING_TMPFILE);
}

void WorkbookWriter::putText(lxw_row_t row, std::size_t column, const std::string& text, lxw_format* format) {
    check(worksheet_write_string(sheet_, row, lxw_col_t(column), escapedForSheet(text).c_str(), format));
}

void WorkbookWriter::put(lxw_row_t row, std::size_t column, const Cell& cell, const Zone& zone,
                         const std::function<lxw_format*(const std::string&)>& formatFor) {
    using Days = std::chrono::duration<double, std::chrono::days::period>;
    const auto fits = [](WideSum number) { return number > -firstInexact && number < firstInexact; };
    const auto putNumber = [&](double number, const std::string& pattern) {
        check(worksheet_write_number(sheet_, row, lxw_col_t(column), number, formatFor(pattern)));
    };
    const auto* integer = std::get_if<std::int64_t>(&cell);
    const auto* amount = std::get_if<Amount>(&cell);
    if (integer != nullptr && fits(*integer)) {
        putNumber(static_cast<double>(*integer), "0");
    } else if (amount != nullptr && fits(amount->minor)) {
        const int decimals = amount->currency.decimals();
        putNumber(static_cast<double>(amount->minor) / std::pow(10, decimals), "#,##" + formatDecimal(0, decimals));
    } else if (const auto* date = std::get_if<Date>(&cell)) {
        putNumber(serialOf1970 + Days(date->time_since_epoch()).count(), "yyyy-mm-dd");
    } else if (const auto* instant = std::get_if<Instant>(&cell)) {
        const auto clock = std::chrono::floor<std::chrono::seconds>(zone.wallClock(*instant));
        putNumber(serialOf1970 + Days(clock.time_since_epoch()).count(), "yyyy-mm-dd hh:mm:ss");
    } else if (const std::string text = cellText(cell, zone); !text.empty()) {
        putText(row, column, text, formatFor("@"));
    }
}

void WorkbookWriter::check(lxw_error error) const {
    if (error != LXW_NO_ERROR) {
        const std::string_view cause = lxw_strerror(error);
        file_.fail(Message::verbatim(cause.substr(0, cause.rfind('.'))));
    }
}

void WorkbookWriter::finish() {
    check(workbook_close(book_.release()));
    file_.copyFrom(scratch_ / "book.xlsx");
    file_.commit();
}

double widthInSheet(const std::string& text) {
    // A Chinese character has three bytes.
    const auto wide = std::ranges::count_if(text, [](unsigned char c) { return c >= 0xE0; });
    return static_cast<double>(std::ssize(text) - wide);
}

} // namespace counterfoil::tables
