#include "core/store/payments/bills.h"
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

extern const Report billsReport{"bills",
                                "Bills",
                                Permission::Read,
                                {"channel", "from", "to", "state", "descending"},
                                {column::sortable(column::identifying(column::serial("id"))), column::id("channel"),
                                 column::date("from"), column::date("to"), column::text("file_name"),
                                 column::word("layout"), column::integer("matched"), column::integer("missing_in_book"),
                                 column::integer("missing_in_bill"), column::integer("amount_differs"),
                                 column::totalled(column::amount("fees_waiting")), column::user("reconciled_by"),
                                 column::instant("reconciled_at"), column::id("sha256")},
                                billsPage,
                                {"pending", "done"}};

} // namespace counterfoil::reports
