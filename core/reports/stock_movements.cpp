#include "core/reports/report.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/stock_moves.h"

namespace counterfoil::reports {
namespace {

store::Page<Row> stockMovementsPage(store::Snapshot& snapshot, const Filter& filter) {
    auto moves = store::listStockMoves(snapshot.db, store::merchantIn(snapshot.db, filter), filter);
    return rowsOf(std::move(moves), [](const store::ListedMove& listed) -> Row {
        const StockMove& move = listed.move;
        return {listed.merchantCode.value,
                move.sku.value,
                listed.seq.value,
                listed.date,
                voucherNumber(listed.epoch, listed.seq),
                listed.orderNo.value,
                listed.kind,
                move.onHandChange,
                move.reservedChange,
                move.after.onHand,
                move.after.reserved,
                move.before().version,
                move.after.version,
                listed.memo};
    });
}

} // namespace

extern const Report stockMovementsReport{
    "stock-movements",
    "Stock movements",
    Permission::Read,
    {"merchant", "sku", "from", "to", "descending"},
    {column::merchant("merchant"), column::identifying(column::id("sku")), column::identifying(column::serial("seq")),
     column::date("date"), column::id("voucher_no"), column::voucherKey("order_no"), column::word("kind"),
     column::change("on_hand_change"), column::change("reserved_change"), column::integer("on_hand_after"),
     column::integer("reserved_after"), column::serial("version_before"), column::serial("version_after"),
     column::text("memo")},
    stockMovementsPage};

} // namespace counterfoil::reports
