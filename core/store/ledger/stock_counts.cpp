#include "core/store/ledger/stock_counts.h"

#include "core/model/import.h"
#include "core/store/engine/script.h"
#include "core/store/ledger/vouchers.h"

namespace counterfoil::store {
namespace {

std::set<ItemId> itemsIn(Connection& db, const Sql& query) {
    const auto items = db.all(query, [](Result& row) { return row.take<ItemId>(); });
    return {items.begin(), items.end()};
}

} // namespace

AgreedCounts findAgreedCounts(Connection& db, const std::vector<VoucherKey>& keys) {
    AgreedCounts counts;
    Sql sql("SELECT merchant_id, order_no, counted FROM agreed_counts WHERE FALSE");
    for (const VoucherKey& key : keys) {
        sql.add(" OR (merchant_id = ? AND order_no = ?)", key.merchant, key.name);
    }
    for (Result row = db.query(sql); row.next();) {
        VoucherKey key;
        row.read(key.merchant, key.name);
        counts.emplace(std::move(key), row.take<Quantity>());
    }
    return counts;
}

void insertAgreedCounts(Connection& db, const AgreedCounts& counts) {
    Script script(db);
    Insert insert(script, Sql("INSERT INTO agreed_counts (merchant_id, order_no, counted) VALUES "));
    for (const auto& [key, counted] : counts) {
        insert.row(key.merchant, key.name, counted);
    }
    insert.finish();
    script.run();
}

std::set<ItemId> itemsMovedAfter(Connection& db, const std::vector<ItemId>& items, Seq seq) {
    return itemsIn(db, Sql("SELECT DISTINCT item_id FROM stock_moves WHERE item_id IN (?) AND seq > ? "
                           "AND on_hand_change <> 0",
                           items, seq));
}

std::set<ItemId> itemsCountedAfter(Connection& db, const std::vector<ItemId>& items, Date day) {
    const Date next = day + std::chrono::days(1);
    return itemsIn(db, Sql("SELECT DISTINCT m.item_id FROM stock_moves m STRAIGHT_JOIN vouchers v ON v.seq = m.seq "
                           "WHERE m.item_id IN (?) AND m.day >= ?? AND v.order_no LIKE ?",
                           items, next, seqsWithinDates(db, "m.seq", {.from = next}),
                           std::string(countNumberPrefix) + '%'));
}

} // namespace counterfoil::store
