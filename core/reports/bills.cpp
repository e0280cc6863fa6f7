#include "core/store/bills.h"
#include "core/model/standing.h"
#include "core/reports/report.h"

namespace counterfoil::reports {
namespace {

store::Page<Row> billsPage(store::Snapshot& snapshot, const Filter& filter) {
    return rowsOf(store::listBills(snapshot.db, filter), [&](const BillRecord& bill) -> Row {
        return {bill.id.value,
                bill.channel.value,
                bill.days ? Cell(bill.days->first) : Cell(),
                bill.days ? Cell(bill.days->last) : Cell(),
                bill.fileName,
                bill.layout,
                bill.counts.matched,
                bill.counts.missingInBook,
                bill.counts.missingInBill,
                bill.counts.amountDiffers,
                bill.feesWaiting ? Cell(Amount(*bill.feesWaiting, snapshot.book.currency)) : Cell(),
                bill.actor,
                bill.at,
                toHex(bill.digest)};
    });
}

} // namespace

const Report billsReport{"bills",
                         "Bills",
                         {"channel", "from", "to", "state", "descending"},
                         {{"id", ColumnType::Integer, true},
                          {"channel", ColumnType::Id},
                          {"from", ColumnType::Date},
                          {"to", ColumnType::Date},
                          {"file_name", ColumnType::Text},
                          {"layout", ColumnType::Word},
                          {"matched", ColumnType::Integer},
                          {"missing_in_book", ColumnType::Integer},
                          {"missing_in_bill", ColumnType::Integer},
                          {"amount_differs", ColumnType::Integer},
                          {"fees_waiting", ColumnType::Amount},
                          {"reconciled_by", ColumnType::Id},
                          {"reconciled_at", ColumnType::Instant},
                          {"sha256", ColumnType::Id}},
                         billsPage,
                         {states::pending, states::done}};

} // namespace counterfoil::reports
