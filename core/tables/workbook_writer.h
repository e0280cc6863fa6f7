#pragma once

#include "core/tables/output_file.h"
#include "core/values/table.h"

#include <xlsxwriter.h>

namespace counterfoil::tables {

/// An xlsx file that is written a row at a time, from the top, and appears at `finish`.
class WorkbookWriter {
public:
    explicit WorkbookWriter(const std::filesystem::path& file);

    /// In place of the present moment, so that the same cells give the same bytes.
    void setCreated(Instant at);
    /// What follows goes to this sheet.
    void addSheet(const std::string& name);
    lxw_worksheet* sheet() { return sheet_; }
    lxw_format* addFormat() { return workbook_add_format(book_.get()); }

    void putText(lxw_row_t row, std::size_t column, const std::string& text, lxw_format* format);
    /// As a number if a spreadsheet can hold it exactly. formatFor(pattern) gives the format, and `@` is text's.
    void put(lxw_row_t row, std::size_t column, const Cell& cell, const Zone& zone,
             const std::function<lxw_format*(const std::string&)>& formatFor);
    void check(lxw_error error) const;
    void finish();

private:
    struct Abandon {
        void operator()(lxw_workbook* book) const;
    };

    OutputFile file_;
    Scratch scratch_;
    std::unique_ptr<lxw_workbook, Abandon> book_;
    lxw_worksheet* sheet_ = nullptr;
};

/// In digits, of which a Chinese character takes two.
double widthInSheet(const std::string& text);

} // namespace counterfoil::tables
