#include "core/office/ledger/file_types.h"

#include "core/bank/preview.h"
#include "core/imports/layouts.h"
#include "core/reconcile/bill.h"
#include "core/tables/blank_table.h"
#include "core/tables/output_file.h"

#include <QBuffer>

namespace counterfoil::office {
namespace {

constexpr std::string_view billFileType = "bill";
constexpr std::string_view statementFileType = "bank-statement";

std::optional<ImportType> importTypeOfFile(std::string_view type) {
    try {
        return type == billFileType ? std::nullopt : std::optional(parseImportType(type));
    } catch (const Failure&) {
        throw Failure(
            Code::InvalidRequest,
            Message::of(
                "The type of file is vouchers, stock, stock-count, opening-balances, bill or bank-statement, not %1.",
                quote(type)));
    }
}

/// Each header is one that the type's layout knows.
std::vector<tables::BlankColumn> columnsToFill(std::optional<ImportType> type, Language language) {
    using enum ColumnType;
    using Blank = tables::BlankColumn;
    const auto say = [language](const char* english, const char* chinese) {
        return std::string(language == Language::Chinese ? chinese : english);
    };
    const Blank merchant{say("merchant", "商户"), Id, false,
                         Message::of("The merchant's code. Leave it empty if you name the merchant when you import."),
                         "teahouse"};
    const Blank date{say("date", "日期"), Date, false, Message::of("The accounting date."), "2027-01-31"};
    const Blank memo{say("memo", "摘要"), Text, false, Message::of("What it is for.")};
    const Blank sku{say("sku", "商品编码"), Id, true, Message::of("The item's code."), "tea-100g"};
    const Blank name{say("name", "商品名称"), Text, false, Message::of("The name of an item that is new.")};
    const Blank account{say("account", "账户"), Id, true, Message::of("The account's code."), "wallet:alice"};
    const Message side = Message::of("In the currency's main unit. Give a debit or a credit in each row.");
    const Blank debit{say("debit", "借方金额"), Amount, true, side, "12.50"};
    const Blank credit{say("credit", "贷方金额"), Amount, true, side};
    if (!type) {
        return {
            {say("trade_no", "交易号"), Id, true, Message::of("The provider's number for the payment."),
             "T20270131001"},
            {say("out_trade_no", "商户订单号"), Id, false, Message::of("Our number for the payment.")},
            {say("type", "类型"), Text, false, Message::of("Payment, refund or chargeback."), say("payment", "支付")},
            {say("out_refund_no", "商户退款单号"), Id, false, Message::of("Our number for a refund.")},
            {say("amount", "金额"), Amount, true, Message::of("In the currency's main unit."), "12.50"},
            {say("fee", "手续费"), Amount, false, Message::of("What the provider kept."), "0.08"},
            {say("time", "时间"), Instant, false,
             Message::of("When it was paid. Fill it in on every row, or delete the column."), "2027-01-31 16:00:00"}};
    }
    switch (*type) {
    case ImportType::Vouchers:
        return {{say("order_no", "订单号"), Id, true,
                 Message::of("Rows with the same number, one under another, make one voucher."), "A1001"},
                merchant,
                date,
                account,
                debit,
                credit,
                memo};
    case ImportType::Stock:
        return {sku,
                name,
                {say("quantity", "数量"), Integer, true, Message::of("How many were received."), "40"},
                {say("delivery", "入库单号"), Id, false,
                 Message::of("The delivery's number. Without one, the rows are the opening stock."), "D2027-001"},
                merchant,
                date,
                memo};
    case ImportType::StockCount:
        return {sku,      name, {say("counted", "实盘数量"), Integer, true, Message::of("How many are there."), "38"},
                merchant, date, memo};
    case ImportType::OpeningBalances:
        break;
    }
    return {{merchant.header, Id, false, Message::of("The merchant's code; empty for the platform's own accounts."),
             merchant.example},
            account,
            debit,
            credit};
}

std::vector<tables::BlankColumn> statementColumnsToFill(Language language) {
    using enum ColumnType;
    const bool chinese = language == Language::Chinese;
    return {{chinese ? "日期" : "date", Date, true, Message::of("The day that the bank booked it."), "2027-01-31"},
            {chinese ? "金额" : "amount", Amount, true, Message::of("Money in is positive, and money out negative."),
             "12.50"},
            {chinese ? "参考号" : "reference", Id, false, Message::of("The reference of a payout, run or settlement.")},
            {chinese ? "对方户名" : "counterparty", Text, false, Message::of("Who paid, or was paid.")},
            {chinese ? "摘要" : "memo", Text, false, Message::of("What it is for.")},
            {chinese ? "余额" : "balance", Amount, false, Message::of("The account's balance after it.")}};
}

} // namespace

std::string fileTemplate(std::string_view type, tables::Format format, Language language) {
    return tables::blankTable(format,
                              type == statementFileType ? statementColumnsToFill(language)
                                                        : columnsToFill(importTypeOfFile(type), language),
                              language);
}

tables::Preview previewFile(std::string_view type, std::string_view file, const std::optional<std::string>& encoding) {
    QByteArray bytes = QByteArray::fromRawData(file.data(), std::ssize(file));
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::ReadOnly);
    if (type == statementFileType) {
        return bank::previewStatement(buffer, encoding);
    }
    if (const auto import = importTypeOfFile(type)) {
        return tables::previewOf(buffer, imports::layoutsOf(*import), encoding);
    }
    const tables::Scratch scratch;
    tables::OutputFile copy(scratch / "bill");
    copy.write(file);
    copy.commit();
    return reconcile::previewBill(scratch / "bill", encoding);
}

} // namespace counterfoil::office
