#include "core/tables/blank_table.h"

#include "core/tables/workbook_writer.h"
#include "core/values/problem.h"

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

void explainColumns(WorkbookWriter& book, lxw_format* heading, std::span<const BlankColumn> columns,
                    const Wording& wording) {
    book.addSheet(Message::of("Notes").worded(wording));
    lxw_row_t row = 0;
    const auto put = [&](std::initializer_list<Message> cells, lxw_format* format) {
        for (std::size_t at = 0; const Message& cell : cells) {
            book.putText(row, at++, cell.worded(wording), format);
        }
        ++row;
    };
    put({Message::of("Column"), Message::of("Needed"), Message::of("Example"), Message::of("What it holds")}, heading);
    for (const BlankColumn& column : columns) {
        put({Message::verbatim(column.header), column.required ? Message::of("Required") : Message::of("Optional"),
             Message::verbatim(column.example), column.meaning},
            nullptr);
    }
    book.check(worksheet_set_column(book.sheet(), 0, 2, 22, nullptr));
    book.check(worksheet_set_column(book.sheet(), 3, 3, 90, nullptr));
}

const char* cellFormatOf(ColumnType type) {
    switch (type) {
    case ColumnType::Amount:
        return "#,##0.00#";
    case ColumnType::Integer:
        return "0";
    case ColumnType::Date:
        return "yyyy-mm-dd";
    case ColumnType::Instant:
        return "yyyy-mm-dd hh:mm:ss";
    default:
        return "@";
    }
}

std::string blankWorkbook(std::span<const BlankColumn> columns, const Wording& wording) {
    const Scratch scratch;
    WorkbookWriter book(scratch / "blank.xlsx");
    lxw_format* heading = book.addFormat();
    format_set_bold(heading);
    format_set_bg_color(heading, 0xE8ECF1);
    book.addSheet(Message::of("Table").worded(wording));
    for (lxw_col_t at = 0; const BlankColumn& column : columns) {
        lxw_format* cells = book.addFormat();
        format_set_num_format(cells, cellFormatOf(column.type));
        book.check(worksheet_set_column(book.sheet(), at, at, 22, cells));
        book.putText(0, at++, column.header, heading);
    }
    worksheet_freeze_panes(book.sheet(), 1, 0);
    explainColumns(book, heading, columns, wording);
    book.finish();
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
