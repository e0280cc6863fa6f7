#include "core/store/ledger/stock_moves.h"

#include "core/store/engine/window.h"
#include "core/store/ledger/summaries.h"
#include "core/store/ledger/vouchers.h"

#include <limits>

namespace counterfoil::store {

namespace {

/// The next items that the filter admits, from the one with this id onward.
std::vector<ItemId> itemsFrom(Connection& db, std::optional<MerchantId> merchant, const Filter& filter,
                              std::optional<std::int64_t> first) {
    constexpr int itemsAtOnce = 400;
    Sql sql("SELECT id FROM items FORCE INDEX (?) WHERE TRUE", merchant && filter.sku ? Sql("by_sku") : Sql("PRIMARY"));
    sql.addIf(" AND merchant_id = ?", merchant).addIf(" AND sku = ?", filter.sku);
    if (filter.descending) {
        sql.addIf(" AND id <= ?", first).add(" ORDER BY id DESC");
    } else {
        sql.addIf(" AND id >= ?", first).add(" ORDER BY id");
    }
    return db.all(sql.add(" LIMIT ?", itemsAtOnce), [](Result& row) { return row.take<ItemId>(); });
}

ListedMove readListedMove(Result& row) {
    ListedMove listed;
    auto& [item, sku, onHandChange, reservedChange, level] = listed.move;
    row.read(listed.merchantCode, item, sku, onHandChange, reservedChange, level.onHand, level.reserved, level.version,
             listed.seq, listed.date, listed.epoch, listed.orderNo, listed.kind, listed.memo);
    return listed;
}

/// An item's id and a seq.
using MovePlace = std::pair<std::int64_t, std::int64_t>;

std::string cursorAt(MovePlace place) {
    return pairCursor(place.first, std::to_string(place.second));
}

/// The last of the moves in `range` that one page looks at; empty if it looks at all of them.
std::optional<MovePlace> lastMoveToRead(Connection& db, const Sql& range, const std::optional<MovePlace>& after,
                                        bool descending) {
    Sql sql("SELECT s.item_id, s.seq FROM stock_moves s FORCE INDEX (PRIMARY) WHERE ?", range);
    orderByPair(sql, "s.item_id", "s.seq", after, descending);
    return db.first(sql.add(" LIMIT 1 OFFSET ?", rowsReadForPage - 1),
                    [](Result& row) { return MovePlace{row.take<std::int64_t>(), row.take<std::int64_t>()}; });
}

} // namespace

// The items are found first, and their moves read in the index's order. Left to choose, the server starts from the
// items, and sorts all their moves again for each page.
Page<ListedMove> listStockMoves(Connection& db, std::optional<MerchantId> merchant, const Filter& filter) {
    constexpr int mostRoundsOfItems = 8;
    std::optional<MovePlace> after;
    std::optional<std::int64_t> first;
    if (filter.after) {
        const auto [item, seq] = splitCursor(*filter.after);
        after = {item, numberCursor(seq)};
        first = item;
    }
    const Sql span = seqsWithinDates(db, "s.seq", filter);

    Page<ListedMove> page;
    for (int round = 1; !page.next; ++round) {
        const std::vector<ItemId> items = itemsFrom(db, merchant, filter, first);
        if (items.empty()) {
            return page;
        }
        const Sql range("s.item_id IN (?)?", items, span);
        const auto end = filter.from || filter.to ? lastMoveToRead(db, range, after, filter.descending) : std::nullopt;
        Sql sql(
            "SELECT m.code, s.item_id, i.sku, s.on_hand_change, s.reserved_change, s.on_hand_after, "
            "s.reserved_after, s.version_after, s.seq, s.day, v.epoch, v.order_no, v.kind, v.memo "
            "FROM stock_moves s FORCE INDEX (PRIMARY) STRAIGHT_JOIN items i FORCE INDEX (PRIMARY) ON i.id = s.item_id "
            "STRAIGHT_JOIN merchants m FORCE INDEX (PRIMARY) ON m.id = i.merchant_id STRAIGHT_JOIN vouchers v ON v.seq "
            "= s.seq "
            "WHERE ?",
            range);
        sql.addIf(" AND s.day >= ?", filter.from).addIf(" AND s.day <= ?", filter.to);
        if (end) {
            const Sql before = filter.descending ? Sql(">") : Sql("<");
            sql.add(" AND (s.item_id ? ? OR (s.item_id = ? AND s.seq ?= ?))", before, end->first, end->first, before,
                    end->second);
        }
        orderByPair(sql, "s.item_id", "s.seq", after, filter.descending);
        std::ranges::move(db.all(sql.add(" LIMIT ?", filter.limit + 1 - std::ssize(page.rows)), readListedMove),
                          std::back_inserter(page.rows));
        first = items.back().value + (filter.descending ? -1 : 1);
        if (std::ssize(page.rows) > filter.limit) {
            page.rows.pop_back();
            page.next = cursorAt({page.rows.back().move.item.value, page.rows.back().seq.value});
        } else if (end) {
            page.next = cursorAt(*end);
        } else if (round == mostRoundsOfItems) {
            page.next =
                cursorAt({items.back().value, filter.descending ? 0 : std::numeric_limits<std::int64_t>::max()});
        }
    }
    return page;
}

std::map<ItemId, StockMoved> stockMovedSince(Connection& db, const std::vector<ItemId>& items, Date day) {
    std::map<ItemId, StockMoved> moved;
    forEachChunk(items, [&](std::span<const ItemId> some) {
        const Sql sql("SELECT item_id, SUM(on_hand), SUM(reserved), SUM(moves) FROM (?) AS days GROUP BY item_id",
                      stockDaysAfter(day - std::chrono::days(1), some));
        for (Result row = db.query(sql); row.next();) {
            StockMoved& sums = moved[row.take<ItemId>()];
            row.read(sums.onHand, sums.reserved, sums.moves);
        }
    });
    return moved;
}

} // namespace counterfoil::store
