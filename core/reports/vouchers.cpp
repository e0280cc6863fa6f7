#include "core/reports/report.h"
#include "core/rules/engine/kinds.h"
#include "core/store/ledger/kept_messages.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/voucher_search.h"

#include <ranges>

namespace counterfoil::reports {
namespace {

store::Page<Row> vouchersPage(store::Snapshot& snapshot, const Filter& filter) {
    auto found = store::searchVouchers(snapshot.db, store::merchantIn(snapshot.db, filter), filter);
    const auto kept =
        store::KeptMessages::ofMemos(snapshot.db, found.rows | std::views::transform(&store::FoundVoucher::voucher));
    return rowsOf(std::move(found), [&kept](const store::FoundVoucher& one) -> Row {
        const Voucher& voucher = one.voucher;
        return {voucher.seq.value,
                voucher.date,
                voucher.number(),
                voucher.merchantCode.value,
                voucher.key.name.value,
                voucher.kind,
                std::string(voucher.currency.code()),
                Amount(voucher.amount, voucher.currency),
                one.state,
                one.repeats,
                cellOf(kept.memo(voucher.seq, voucher.memo)),
                voucher.postedAt};
    });
}

std::optional<store::Page<store::Subtotal>> vouchersTotals(store::Snapshot& snapshot, const Filter& filter) {
    return store::totalVouchers(snapshot.db, store::merchantIn(snapshot.db, filter), filter);
}

} // namespace

extern const Report vouchersReport{
    "vouchers",
    "Vouchers",
    Permission::Read,
    {"search", "from", "to", "merchant", "kind", "account", "order_no", "ref", "min_amount", "max_amount", "descending",
     "text", "currency"},
    {column::sortable(column::identifying(column::serial("seq"))), column::sortable(column::date("date")),
     column::id("voucher_no"), column::merchant("merchant"), column::voucherKey("order_no"), column::word("kind"),
     column::id("currency"), column::sortable(column::totalled(column::amount("amount"))),
     column::inSense("vouchers", column::toned("state")), column::integer("repeats"), column::text("memo"),
     column::instant("posted_at")},
    vouchersPage,
    {},
    rules::kindNames(),
    Summaries::AsTheyAre,
    vouchersTotals};

} // namespace counterfoil::reports
