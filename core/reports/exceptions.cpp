#include "core/reports/resolutions.h"
#include "core/reports/tracked_rows.h"

namespace counterfoil::reports {
namespace {

store::Page<Row> exceptionsPage(store::Snapshot& snapshot, const Filter& filter) {
    store::Page<store::Tracked> page = store::listExceptions(snapshot.db, filter);
    auto resolutions = resolutionsBy(snapshot.db, store::endingsOf(snapshot.db, page.rows, store::Matter::Exception));
    return rowsOf(std::move(page), [&](const store::Tracked& subject) {
        const auto& [voucher, posting, standing, memo] = subject;
        return withResolution(
            trackedRow(subject, {standing.exception->code, std::string(wordOf(standing.exception->state)), voucher.kind,
                                 posting.ref ? posting.ref->orderNo.value : "", posting.details.channel.value,
                                 posting.details.tradeNo.value, cellOf(standing.exception->detail)}),
            resolutions[voucher.seq]);
    });
}

} // namespace

extern const Report exceptionsReport{
    "exceptions",
    "Exceptions",
    Permission::Read,
    trackedCriteria(),
    withResolution(
        trackedColumns({column::toned("code"), column::toned("state"), column::word("kind"), column::voucherKey("ref"),
                        column::id("channel"), column::id("trade_no"), column::text("detail")})),
    exceptionsPage,
    wordsOf<ExceptionState>()};

} // namespace counterfoil::reports
