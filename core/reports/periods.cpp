#include "core/model/period.h"
#include "core/model/stored_request.h"
#include "core/reports/report.h"
#include "core/store/ledger/vouchers.h"

namespace counterfoil::reports {
namespace {

/// One page holds it all, the newest month first.
store::Page<Row> periodsPage(store::Snapshot& snapshot, const Filter& /*filter*/) {
    const Month current = monthOf(snapshot.today());
    store::Page<Row> page;
    for (Month month = current; month >= monthOf(snapshot.book.start); month -= std::chrono::months(1)) {
        if (const auto closing = store::findVoucher(snapshot.db, closingKeyOf(month))) {
            page.rows.push_back({formatMonth(month), "closed", storedRequestOf(*closing).approver, closing->postedAt,
                                 closing->seq.value, toHex(closing->hash)});
        } else {
            page.rows.push_back({formatMonth(month), month == current ? "current" : "open", {}, {}, {}, {}});
        }
    }
    return page;
}

} // namespace

extern const Report periodsReport{"periods",
                                  "Periods",
                                  Permission::Read,
                                  {},
                                  {column::identifying(column::id("month")),
                                   column::inSense("periods", column::toned("state")), column::user("closed_by"),
                                   column::instant("closed_at"), column::serial("seq"), column::id("hash")},
                                  periodsPage};

} // namespace counterfoil::reports
