#include "core/tables/export.h"
#include "core/tables/payment_file.h"
#include "core/tables/workbook_writer.h"

#include <algorithm>

namespace counterfoil::tables {
namespace {

Cell paymentCell(const PaymentOrder& order, std::size_t at, const SheetColumn& column) {
    const CreditTransfer& transfer = order.transfers[at];
    switch (column.field) {
    case SheetField::Reference:
        return transfer.reference;
    case SheetField::PayeeName:
        return transfer.payee.name;
    case SheetField::PayeeAccount:
        return transfer.payee.number;
    case SheetField::PayeeBank:
        return transfer.payee.bank;
    case SheetField::Amount:
        return Amount(transfer.amount, order.currency);
    case SheetField::Currency:
        return std::string(order.currency.code());
    case SheetField::Memo:
        return transfer.memo;
    case SheetField::Line:
        return static_cast<std::int64_t>(at + 1);
    case SheetField::Date:
        return formatDate(order.date);
    case SheetField::Merchant:
        return transfer.merchant;
    case SheetField::PayerName:
        return order.payer.name;
    case SheetField::PayerAccount:
        return order.payer.number;
    case SheetField::PayerBank:
        return order.payer.bank;
    case SheetField::Text:
        break;
    }
    return column.text;
}

void writePaymentCsv(const std::filesystem::path& file, const BankSheet& sheet, const std::vector<Row>& rows) {
    std::vector<Column> columns;
    columns.reserve(sheet.columns.size());
    for (const SheetColumn& column : sheet.columns) {
        columns.push_back({column.heading});
    }
    const auto csv = Export::open(Format::Csv, file, {}, std::move(columns));
    csv->write(rows);
    csv->finish();
}

/// One plain sheet, since a bank's program reads it.
void writePaymentXlsx(const std::filesystem::path& file, const BankSheet& sheet, const std::vector<Row>& rows,
                      Instant madeAt) {
    WorkbookWriter book(file);
    book.setCreated(madeAt);
    book.addSheet("Sheet1");
    std::map<std::string, lxw_format*> formats;
    const auto formatFor = [&](std::string pattern) {
        std::erase_if(pattern, [](char mark) { return mark == '#' || mark == ','; });
        lxw_format*& format = formats[pattern];
        if (format == nullptr) {
            format = book.addFormat();
            format_set_num_format(format, pattern.c_str());
        }
        return format;
    };
    constexpr double columnWidth = 26;
    book.check(worksheet_set_column(book.sheet(), 0, lxw_col_t(sheet.columns.size() - 1), columnWidth, nullptr));
    for (std::size_t at = 0; at < sheet.columns.size(); ++at) {
        book.putText(0, at, sheet.columns[at].heading, formatFor("@"));
    }
    const Zone unused;
    lxw_row_t line = 0;
    for (const Row& row : rows) {
        ++line;
        for (std::size_t at = 0; at < row.size(); ++at) {
            book.put(line, at, row[at], unused, formatFor);
        }
    }
    book.finish();
}

} // namespace

std::string sheetOf(const PaymentOrder& order, const BankSheet& sheet) {
    std::vector<Row> rows(order.transfers.size());
    for (std::size_t at = 0; at < rows.size(); ++at) {
        std::ranges::transform(sheet.columns, std::back_inserter(rows[at]),
                               [&](const SheetColumn& column) { return paymentCell(order, at, column); });
    }
    const Scratch scratch;
    const std::filesystem::path file = scratch / "payments";
    if (sheet.file == SheetFile::Csv) {
        writePaymentCsv(file, sheet, rows);
    } else {
        writePaymentXlsx(file, sheet, rows, order.madeAt);
    }
    std::string bytes;
    readAll(*openInput(file), [&](std::string_view piece) { bytes += piece; });
    return bytes;
}

} // namespace counterfoil::tables
