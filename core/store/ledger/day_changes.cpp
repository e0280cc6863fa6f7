#include "core/store/ledger/day_changes.h"

#include "core/store/ledger/accounts.h"
#include "core/store/ledger/summaries.h"

namespace counterfoil::store {
namespace {

// Each gives rows of an id, a day and a change. The summaries' mark is read by the same statement as the summaries,
// since the writer has no snapshot, and a job may move both at any time.

Sql accountChanges(std::span<const std::int64_t> ids, Date since) {
    const Sql later("day > ?", since);
    return Sql("SELECT account_id, day, credit - debit FROM day_totals WHERE account_id IN (?) AND day > ? UNION ALL "
               "SELECT account_id, day, SUM(amount) FROM summary_mark m, entries FORCE INDEX (PRIMARY) "
               "WHERE m.id = 1 AND account_id IN (?) AND seq > m.last_seq AND ? GROUP BY account_id, day UNION ALL "
               "SELECT account_id, day, -amount FROM day_holds WHERE account_id IN (?) AND day > ? UNION ALL "
               "SELECT account_id, day, -SUM(amount) FROM summary_mark m, hold_moves FORCE INDEX (PRIMARY) "
               "WHERE m.id = 1 AND account_id IN (?) AND seq > m.last_seq AND ? GROUP BY account_id, day",
               ids, since, ids, later, ids, since, ids, later);
}

Sql itemChanges(std::span<const std::int64_t> ids, Date since) {
    std::vector<ItemId> items;
    items.reserve(ids.size());
    for (const std::int64_t id : ids) {
        items.emplace_back(id);
    }
    return Sql("SELECT item_id, day, on_hand - reserved FROM (?) AS days", stockDaysAfter(since, items));
}

/// A merchant gains what the platform's accounts lose by its vouchers.
Sql merchantChanges(std::span<const std::int64_t> ids, Currency currency, Date since) {
    return Sql("SELECT merchant_id, day, credit - debit FROM day_flows "
               "WHERE merchant_id IN (?) AND day > ? AND currency = ? AND account_id = ? UNION ALL "
               "SELECT v.merchant_id, e.day, -SUM(e.amount) FROM summary_mark m STRAIGHT_JOIN accounts a "
               "STRAIGHT_JOIN entries e FORCE INDEX (PRIMARY) STRAIGHT_JOIN vouchers v FORCE INDEX (PRIMARY) "
               "WHERE m.id = 1 AND a.merchant_id = ? AND a.currency = ? AND e.account_id = a.id AND e.seq > m.last_seq "
               "AND e.day > ? AND v.seq = e.seq AND v.merchant_id IN (?) GROUP BY v.merchant_id, e.day",
               ids, since, currency, merchantsAccounts, platform, currency, since, ids);
}

} // namespace

std::map<Gauge, DayChanges> dayChangesOf(Connection& db, const std::vector<Gauge>& gauges, Date since) {
    std::map<Gauge, DayChanges> changes;
    std::map<Gauge, std::vector<std::int64_t>> idsBySort;
    for (const Gauge& gauge : gauges) {
        idsBySort[{gauge.of, 0, gauge.currency}].push_back(gauge.id);
    }
    for (const auto& ofOneSort : idsBySort) {
        forEachChunk(ofOneSort.second, [&](std::span<const std::int64_t> ids) {
            Gauge gauge = ofOneSort.first;
            const Sql select = gauge.of == Gauge::Of::Account ? accountChanges(ids, since)
                               : gauge.of == Gauge::Of::Item  ? itemChanges(ids, since)
                                                              : merchantChanges(ids, gauge.currency, since);
            for (Result row = db.query(select); row.next();) {
                Date day;
                WideSum change = 0;
                row.read(gauge.id, day, change);
                changes[gauge][day] += change;
            }
        });
    }
    return changes;
}

std::vector<LimitedGauge> gaugesAtRisk(Connection& db, Date first, Date last) {
    const auto worst = [&](SqlText table, SqlText id, SqlText change) {
        return Sql("SELECT ? AS id, SUM(IF(day < ?, ?, LEAST(?, 0))) AS worst FROM ? WHERE day <= ? GROUP BY ?",
                   Sql(id), first, Sql(change), Sql(change), Sql(table), last, Sql(id));
    };
    const Sql accounts("SELECT a.merchant_id, a.name, m.code FROM (SELECT id, SUM(worst) AS worst FROM (? UNION ALL ?) "
                       "AS parts GROUP BY id HAVING SUM(worst) < 0) AS w STRAIGHT_JOIN accounts a ON a.id = w.id "
                       "STRAIGHT_JOIN merchants m ON m.id = a.merchant_id WHERE w.worst < -a.overdraft ORDER BY a.id",
                       worst("day_totals", "account_id", "credit - debit"),
                       worst("day_holds", "account_id", "-amount"));
    std::vector<AccountKey> keys;
    std::map<MerchantId, MerchantCode> codes;
    for (Result row = db.query(accounts); row.next();) {
        AccountKey& key = keys.emplace_back();
        row.read(key.merchant, key.name);
        row.read(codes[key.merchant]);
    }
    std::vector<LimitedGauge> gauges;
    for (const Account& account : findAccounts(db, keys)) {
        gauges.push_back({readingOf(account), -account.overdraft.minor(), codes[account.key.merchant],
                          account.key.name.value, account.currency});
    }

    const Sql items("SELECT i.id, i.on_hand - i.reserved, m.code, i.sku FROM (?) AS w STRAIGHT_JOIN items i "
                    "ON i.id = w.id STRAIGHT_JOIN merchants m ON m.id = i.merchant_id WHERE w.worst < 0 ORDER BY i.id",
                    worst("day_stock", "item_id", "on_hand - reserved"));
    for (Result row = db.query(items); row.next();) {
        LimitedGauge item{{{Gauge::Of::Item, row.take<std::int64_t>()}, row.take<std::int64_t>()}};
        row.read(item.merchant, item.name);
        gauges.push_back(std::move(item));
    }
    return gauges;
}

} // namespace counterfoil::store
