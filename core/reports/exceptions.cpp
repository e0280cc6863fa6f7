#include "core/reports/payment_reports.h"
#include "core/reports/tracked_rows.h"

namespace counterfoil::reports {
namespace {

store::Page<Row> exceptionsPage(store::Snapshot& snapshot, const Filter& filter) {
    return rowsOf(store::listExceptions(snapshot.db, filter), [](const store::Tracked& subject) {
        const auto& [voucher, posting, standing] = subject;
        return trackedRow(subject, {standing.exception->code, standing.exception->state, voucher.kind,
                                    posting.ref ? posting.ref->orderNo.value : "", posting.detail("channel"),
                                    posting.detail("trade_no"), standing.exception->detail});
    });
}

} // namespace

const Report exceptionsReport{"exceptions",
                              "Exceptions",
                              trackedCriteria(),
                              trackedColumns({{"code", ColumnType::Word},
                                              {"state", ColumnType::Word},
                                              {"kind", ColumnType::Word},
                                              {"ref", ColumnType::Id},
                                              {"channel", ColumnType::Id},
                                              {"trade_no", ColumnType::Id},
                                              {"detail", ColumnType::Text}}),
                              exceptionsPage,
                              {states::open, states::refunding, states::resolved}};

} // namespace counterfoil::reports
