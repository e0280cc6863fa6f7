#include "core/reports/report.h"
#include "core/store/ledger/items.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/stock_moves.h"

namespace counterfoil::reports {
namespace {

/// Levels are those at the end of the filter's last day: today's, less what was dated after it.
store::Page<Row> stockPage(store::Snapshot& snapshot, const Filter& filter) {
    auto items = store::listItems(snapshot.db, store::merchantIn(snapshot.db, filter), filter);
    std::vector<ItemId> ids;
    std::ranges::transform(items.rows, std::back_inserter(ids), [](const auto& listed) { return listed.item.id; });
    using Moved = std::map<ItemId, store::StockMoved>;
    Moved sinceFrom = filter.from ? store::stockMovedSince(snapshot.db, ids, *filter.from) : Moved();
    Moved afterTo = filter.to ? store::stockMovedSince(snapshot.db, ids, *filter.to + std::chrono::days(1)) : Moved();
    return rowsOf(std::move(items), [&](const store::ListedItem& listed) -> Row {
        const auto& [id, key, description, now] = listed.item;
        const store::StockMoved& later = afterTo[id];
        const StockLevel stock{now.onHand - later.onHand, now.reserved - later.reserved, now.version - later.moves};
        return {listed.merchantCode.value,
                key.name.value,
                description.name,
                stock.onHand,
                stock.reserved,
                stock.available(),
                stock.version,
                filter.from ? Cell(now.onHand - sinceFrom[id].onHand) : Cell()};
    });
}

} // namespace

extern const Report stockReport{"stock",
                                "Stock",
                                Permission::Read,
                                {"merchant", "from", "to", "sku", "search", "descending"},
                                {column::sortable(column::identifying(column::merchant("merchant"))),
                                 column::identifying(column::id("sku")), column::text("name"),
                                 column::integer("on_hand"), column::integer("reserved"), column::integer("available"),
                                 column::serial("version"), column::integer("opening")},
                                stockPage};

} // namespace counterfoil::reports
