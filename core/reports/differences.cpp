#include "core/store/payments/differences.h"
#include "core/reports/resolutions.h"
#include "core/store/ledger/vouchers.h"
#include "core/store/staff/proposals.h"

namespace counterfoil::reports {
namespace {

/// By the seq of the voucher that booked each.
std::map<Seq, Resolution> bookingsOf(store::Connection& db, const std::vector<Difference>& differences) {
    std::vector<Seq> booked;
    for (const Difference& difference : differences) {
        if (difference.state == differs::booked) {
            booked.push_back(difference.voucher.value());
        }
    }
    std::map<Seq, Voucher> vouchers;
    for (const Voucher& voucher : store::findVouchers(db, booked, store::Raw::Without)) {
        vouchers[voucher.seq] = voucher;
    }
    return resolutionsBy(db, vouchers);
}

std::string subjectOfDifference(const Difference& difference) {
    return subjectOf("difference", difference.id);
}

store::Page<Row> differencesPage(store::Snapshot& snapshot, const Filter& filter) {
    const Currency currency = snapshot.book.currency;
    store::Page<Difference> page = store::listDifferences(snapshot.db, filter);
    auto bookings = bookingsOf(snapshot.db, page.rows);
    std::vector<std::string> subjects(page.rows.size());
    std::ranges::transform(page.rows, subjects.begin(), subjectOfDifference);
    auto signatures = store::signaturesOfSubjects(snapshot.db, subjects);
    return rowsOf(std::move(page), [&](const Difference& one) -> Row {
        const Transaction& transaction = one.transaction;
        const bool open = one.state == differs::open;
        const Message moneyWent =
            one.state == differs::booked ? bookings[one.voucher.value()].moneyWent : noMoneyMoved();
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
                transaction.chargebackNo.value,
                one.resolvedBy.empty() || open ? "" : signatures[subjectOfDifference(one)].maker,
                cellOf(open ? Message() : moneyWent)};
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
                                       column::totalled(column::amount("bill_amount")),
                                       column::totalled(column::amount("book_amount")),
                                       column::integer("bill"),
                                       column::integer("line"),
                                       column::serial("seq"),
                                       column::toned("bookable"),
                                       column::text("note"),
                                       column::user("resolved_by"),
                                       column::instant("resolved_at"),
                                       column::id("chargeback_no"),
                                       column::user("proposed_by"),
                                       column::text("money_went")},
                                      differencesPage,
                                      {differs::open, differs::cleared, differs::booked, differs::accepted},
                                      {differs::missingInBook, differs::missingInBill, differs::inAmount}};

} // namespace counterfoil::reports
