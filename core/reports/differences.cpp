#include "core/store/payments/differences.h"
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
                open ? cellOf(one.obstacle) : Cell(one.note),
                open ? "" : one.resolvedBy,
                open ? Cell() : Cell(one.resolvedAt.value()),
                transaction.chargebackNo.value};
    });
}

} // namespace

extern const Report differencesReport{"differences",
                                      "Reconciliation differences",
                                      Permission::Read,
                                      {"channel", "from", "to", "state", "kind", "search", "descending"},
                                      {column::sortable(column::identifying(column::serial("id"))),
                                       column::id("channel"),
                                       column::date("date"),
                                       column::toned("outcome"),
                                       column::toned("state"),
                                       column::word("type"),
                                       column::id("trade_no"),
                                       column::id("out_trade_no"),
                                       column::id("out_refund_no"),
                                       column::id("currency"),
                                       column::amount("bill_amount"),
                                       column::amount("book_amount"),
                                       column::integer("bill"),
                                       column::integer("line"),
                                       column::serial("seq"),
                                       column::toned("bookable"),
                                       column::text("note"),
                                       column::user("resolved_by"),
                                       column::instant("resolved_at"),
                                       column::id("chargeback_no")},
                                      differencesPage,
                                      {differs::open, differs::cleared, differs::booked, differs::accepted},
                                      {differs::missingInBook, differs::missingInBill, differs::inAmount}};

} // namespace counterfoil::reports
