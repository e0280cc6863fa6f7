#include "core/tables/blank_table.h"

#include "core/tables/output_file.h"
#include "core/values/problem.h"

#include <xlsxwriter.h>

namespace counterfoil::tables {
namespace {

std::string blankCsv(std::span<const BlankColumn> columns) {
    // Without the byte order mark, Excel takes UTF-8 for the machine's own encoding.
    std::string text = "\xEF\xBB\xBF";
    for (const BlankColumn& column : columns) {
        text.append(column.header).append(&column == &columns.back() ? "\r\n" : ",");
    }
    return text;
}

void explainColumns(lxw_worksheet* sheet, lxw_format* heading, std::span<const BlankColumn> columns,
                    const Wording& wording) {
    lxw_row_t row = 0;
    const auto put = [&](std::initializer_list<Message> cells, lxw_format* format) {
        for (lxw_col_t at = 0; const Message& cell : cells) {
            worksheet_write_string(sheet, row, at++, cell.worded(wording).c_str(), format);
        }
        ++row;
    };
    put({Message::of("Column"), Message::of("Needed"), Message::of("Example"), Message::of("What it holds")}, heading);
    for (const BlankColumn& column : columns) {
        put({Message::verbatim(column.header), column.required ? Message::of("Required") : Message::of("Optional"),
             Message::verbatim(column.example), column.meaning},
            nullptr);
    }
    worksheet_set_column(sheet, 0, 2, 22, nullptr);
    worksheet_set_column(sheet, 3, 3, 90, nullptr);
}

std::string blankWorkbook(std::span<const BlankColumn> columns, const Wording& wording) {
    const Scratch scratch;
    std::string folder = scratch / "";
    lxw_workbook_options options{.tmpdir = folder.data()};
    lxw_workbook* book = workbook_new_opt((scratch / "blank.xlsx").c_str(), &options);
    if (book == nullptr) {
        throw std::bad_alloc();
    }
    lxw_format* heading = workbook_add_format(book);
    format_set_bold(heading);
    format_set_bg_color(heading, 0xE8ECF1);
    lxw_worksheet* table = workbook_add_worksheet(book, Message::of("Table").worded(wording).c_str());
    for (lxw_col_t at = 0; const BlankColumn& column : columns) {
        lxw_format* cells = workbook_add_format(book);
        format_set_num_format(cells, column.type == ColumnType::Amount    ? "#,##0.00#"
                                     : column.type == ColumnType::Integer ? "0"
                                     : column.type == ColumnType::Date    ? "yyyy-mm-dd"
                                     : column.type == ColumnType::Instant ? "yyyy-mm-dd hh:mm:ss"
                                                                          : "@");
        worksheet_set_column(table, at, at, 22, cells);
        worksheet_write_string(table, 0, at++, column.header.c_str(), heading);
    }
    worksheet_freeze_panes(table, 1, 0);
    explainColumns(workbook_add_worksheet(book, Message::of("Notes").worded(wording).c_str()), heading, columns,
                   wording);
    if (const lxw_error error = workbook_close(book); error != LXW_NO_ERROR) {
        throw std::runtime_error(lxw_strerror(error));
    }
    return openInput(scratch / "blank.xlsx")->readAll().toStdString();
}

} // namespace

std::string blankTable(Format format, std::span<const BlankColumn> columns, Language language) {
    if (format != Format::Xlsx && format != Format::Csv) {
        throw Failure(Code::InvalidRequest, Message::of("A template comes as xlsx or csv."));
    }
    return format == Format::Csv ? blankCsv(columns) : blankWorkbook(columns, {language});
}

} // namespace counterfoil::tables
