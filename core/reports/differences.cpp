#include "core/store/differences.h"
#include "core/reports/report.h"

namespace counterfoil::reports {
namespace {

store::Page<Row> differencesPage(store::Snapshot& snapshot, const Filter& filter) {
    const Currency currency = snapshot.book.currency;
    return rowsOf(store::listDifferences(snapshot.db, filter), [&](const Difference& one) -> Row {
        const Transaction& transaction = one.transaction;
        const bool open = one.state == differs::open;
        return {one.id.value,
                one.channel.value,
                one.day,
                one.outcome,
                one.state,
                std::string(wordOf(transaction.movement)),
                transaction.tradeNo.value,
                transaction.outTradeNo.value,
                transaction.outRefundNo.value,
                std::string(currency.code()),
                one.line ? Cell(Amount(transaction.amount, currency)) : Cell(),
                one.bookAmount ? Cell(Amount(*one.bookAmount, currency)) : Cell(),
                one.bill ? Cell(one.bill->value) : Cell(),
                one.line ? Cell(*one.line) : Cell(),
                one.voucher ? Cell(one.voucher->value) : Cell(),
                open && one.bookable() ? "yes" : "no",
                open ? one.obstacle : one.note,
                open ? "" : one.resolvedBy,
                open ? Cell() : Cell(one.resolvedAt.value()),
                transaction.chargebackNo.value};
    });
}

} // namespace

const Report differencesReport{
    "differences",
    "Reconciliation differences",
    {"channel", "from", "to", "state", "kind", "search", "descending"},
    {{"id", ColumnType::Integer, true},    {"channel", ColumnType::Id},         {"date", ColumnType::Date},
     {"outcome", ColumnType::Word},        {"state", ColumnType::Word},         {"type", ColumnType::Word},
     {"trade_no", ColumnType::Id},         {"out_trade_no", ColumnType::Id},    {"out_refund_no", ColumnType::Id},
     {"currency", ColumnType::Id},         {"bill_amount", ColumnType::Amount}, {"book_amount", ColumnType::Amount},
     {"bill", ColumnType::Integer},        {"line", ColumnType::Integer},       {"seq", ColumnType::Integer},
     {"bookable", ColumnType::Word},       {"note", ColumnType::Text},          {"resolved_by", ColumnType::Id},
     {"resolved_at", ColumnType::Instant}, {"chargeback_no", ColumnType::Id}},
    differencesPage,
    {differs::open, differs::cleared, differs::booked, differs::accepted},
    {differs::missingInBook, differs::missingInBill, differs::inAmount}};

} // namespace counterfoil::reports
