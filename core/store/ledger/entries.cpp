#include "core/store/ledger/entries.h"

#include "core/store/engine/window.h"
#include "core/store/ledger/summaries.h"
#include "core/store/ledger/vouchers.h"

#include <limits>

namespace counterfoil::store {

Sql selectEntries(const Sql& rows) {
    return Sql("SELECT e.seq, e.line, e.day, e.amount, e.balance_after, v.epoch, v.order_no, v.kind, v.posted_at, "
               "v.memo FROM ? STRAIGHT_JOIN vouchers v ON v.seq = e.seq",
               rows);
}

Entry readEntry(Result& row) {
    Entry entry;
    row.read(entry.seq, entry.line, entry.date, entry.amount, entry.balanceAfter, entry.epoch, entry.orderNo,
             entry.kind, entry.postedAt, entry.memo);
    return entry;
}

Page<Entry> listEntries(Connection& db, AccountId account, const Filter& filter) {
    std::optional<std::pair<std::int64_t, std::int64_t>> after;
    Filter bySeq = filter;
    if (filter.after) {
        const auto [seq, line] = splitCursor(*filter.after);
        after = {seq, numberCursor(line)};
        bySeq.after = std::to_string(seq);
    }
    const Scan scan{Sql("entries e FORCE INDEX (PRIMARY)"),
                    Sql("e.account_id = ??", account, seqsWithinDates(db, "e.seq", filter))};
    const Window window(db, {scan}, "e.seq", bySeq);
    Sql sql = selectEntries(window.table()).add(" WHERE TRUE?", window.bounds());
    sql.addIf(" AND e.day >= ?", filter.from).addIf(" AND e.day <= ?", filter.to);
    orderByPair(sql, "e.seq", "e.line", after, filter.descending);
    Page<Entry> page = fetchPage(db, sql, filter.limit, readEntry, [](const Entry& last) {
        return pairCursor(last.seq.value, std::to_string(last.line));
    });
    if (const auto end = window.end(); end && !page.next) {
        // Past every line of that voucher.
        page.next = pairCursor(*end, std::to_string(filter.descending ? 0 : std::numeric_limits<std::int16_t>::max()));
    }
    return page;
}

std::vector<Subtotal> totalEntries(Connection& db, AccountId account, const Filter& filter) {
    Sql wanted("account_id = ??", account, seqsWithinDates(db, "seq", filter));
    wanted.addIf(" AND day >= ?", filter.from).addIf(" AND day <= ?", filter.to);
    return subtotalsOf(db,
                       Sql("SELECT (SELECT currency FROM accounts WHERE id = ?), COUNT(*), SUM(GREATEST(-amount, 0)), "
                           "SUM(GREATEST(amount, 0)) FROM entries WHERE ? HAVING COUNT(*) > 0",
                           account, wanted),
                       2);
}

std::unordered_map<AccountId, Turnover> turnoverOf(Connection& db, const std::vector<AccountId>& accounts,
                                                   const Filter& filter, Date since) {
    std::unordered_map<AccountId, Turnover> turnovers;
    const Sql early = filter.from ? Sql("day < ?", *filter.from) : Sql("FALSE");
    const Seq mark = summarisedUpTo(db);
    // MariaDB turns a list of 1,000 values into a subquery, which it plans badly.
    constexpr std::size_t accountsPerStatement = 500;
    for (std::size_t at = 0; at < accounts.size(); at += accountsPerStatement) {
        const std::span some(accounts.data() + at, std::min(accountsPerStatement, accounts.size() - at));
        const Sql wanted = Sql("account_id IN (?)", some).addIf(" AND day <= ?", filter.to);
        // Each table is added up by itself, in the order of its key, which needs no temporary table.
        const auto sumsOf = [&](SqlText table, SqlText debit, SqlText credit) {
            return Sql(
                "SELECT account_id, SUM(IF(?, ? - ?, 0)), SUM(IF(?, 0, ?)), SUM(IF(?, 0, ?)), SUM(IF(day < ?, 0, ?)), "
                "SUM(IF(day < ?, 0, ?)) FROM ? FORCE INDEX (PRIMARY) WHERE ?",
                early, Sql(credit), Sql(debit), early, Sql(debit), early, Sql(credit), since, Sql(debit), since,
                Sql(credit), Sql(table), wanted);
        };
        const Sql sql("? GROUP BY account_id UNION ALL ? AND seq > ? GROUP BY account_id",
                      sumsOf("day_totals", "debit", "credit"),
                      sumsOf("entries", "GREATEST(-amount, 0)", "GREATEST(amount, 0)"), mark);
        for (Result row = db.query(sql); row.next();) {
            Turnover& turnover = turnovers[row.take<AccountId>()];
            for (WideSum* sum :
                 {&turnover.opening, &turnover.debit, &turnover.credit, &turnover.debitSince, &turnover.creditSince}) {
                *sum += row.take<WideSum>();
            }
        }
    }
    return turnovers;
}

} // namespace counterfoil::store
