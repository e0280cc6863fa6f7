#include "core/store/ledger/positions.h"

namespace counterfoil::store {

Page<AccountPosition> accountsAfter(Connection& db, Seq seq, const Filter& paging) {
    Sql sql("SELECT a.id, m.code, a.name, a.currency, (SELECT e.balance_after FROM entries e WHERE e.account_id = a.id "
            "AND e.seq <= ? ORDER BY e.seq DESC, e.line DESC LIMIT 1) FROM accounts a FORCE INDEX (PRIMARY) "
            "STRAIGHT_JOIN merchants m ON m.id = a.merchant_id "
            "WHERE (SELECT e.seq FROM entries e WHERE e.account_id = a.id ORDER BY e.seq LIMIT 1) <= ?",
            seq, seq);
    orderByNumber(sql, "a.id", paging);
    const auto read = [](Result& row) {
        AccountPosition account;
        row.read(account.id, account.merchant, account.name, account.currency, account.balance);
        return account;
    };
    return fetchPage(db, sql, paging.limit, read, [](const auto& last) { return std::to_string(last.id.value); });
}

Page<ItemPosition> itemsAfter(Connection& db, Seq seq, const Filter& paging) {
    Sql sql("SELECT i.id, m.code, i.sku, s.on_hand_after, s.reserved_after, s.version_after "
            "FROM items i FORCE INDEX (PRIMARY) STRAIGHT_JOIN merchants m ON m.id = i.merchant_id "
            "STRAIGHT_JOIN stock_moves s ON s.item_id = i.id AND s.seq = (SELECT t.seq FROM stock_moves t "
            "WHERE t.item_id = i.id AND t.seq <= ? ORDER BY t.seq DESC LIMIT 1) WHERE TRUE",
            seq);
    orderByNumber(sql, "i.id", paging);
    const auto read = [](Result& row) {
        ItemPosition item;
        row.read(item.id, item.merchant, item.sku, item.stock.onHand, item.stock.reserved, item.stock.version);
        return item;
    };
    return fetchPage(db, sql, paging.limit, read, [](const auto& last) { return std::to_string(last.id.value); });
}

// Grouping by day lets the server read only one end of each day in the index.

std::optional<Seq> firstSeqDatedFrom(Connection& db, Date from) {
    return db.value<Seq>(Sql("SELECT MIN(low) FROM (SELECT MIN(seq) AS low FROM vouchers FORCE INDEX (by_day) "
                             "WHERE day >= ? GROUP BY day) AS days",
                             from));
}

std::optional<Seq> lastSeqDatedTo(Connection& db, Date to) {
    return db.value<Seq>(Sql("SELECT MAX(high) FROM (SELECT MAX(seq) AS high FROM vouchers FORCE INDEX (by_day) "
                             "WHERE day <= ? GROUP BY day) AS days",
                             to));
}

} // namespace counterfoil::store
