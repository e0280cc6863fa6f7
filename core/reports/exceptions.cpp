#include "core/reports/report.h"
#include "core/reports/tracked_rows.h"

namespace counterfoil::reports {
namespace {

store::Page<Row> exceptionsPage(store::Snapshot& snapshot, const Filter& filter) {
    return rowsOf(store::listExceptions(snapshot.db, filter), [](const store::Tracked& subject) {
        const auto& [voucher, posting, standing, memo] = subject;
        return trackedRow(subject,
                          {standing.exception->code, std::string(wordOf(standing.exception->state)), voucher.kind,
                           posting.ref ? posting.ref->orderNo.value : "", posting.details.channel.value,
                           posting.details.tradeNo.value, cellOf(standing.exception->detail)});
    });
}

} // namespace

extern const Report exceptionsReport{
    "exceptions",
    "Exceptions",
    Permission::Read,
    trackedCriteria(),
    trackedColumns({column::toned("code"), column::toned("state"), column::word("kind"), column::voucherKey("ref"),
                    column::id("channel"), column::id("trade_no"), column::text("detail")}),
    exceptionsPage,
    wordsOf<ExceptionState>()};

} // namespace counterfoil::reports
