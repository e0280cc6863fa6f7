#include "core/store/ledger/duplicates.h"

#include "core/store/engine/window.h"

#include "core/store/ledger/attempts.h"
#include "core/store/ledger/seen_conflicts.h"

namespace counterfoil::store {

void countDuplicates(Script& script, Date today, const std::vector<Attempt>& attempts) {
    std::map<Currency, Duplicates> totals;
    for (const Attempt& attempt : attempts) {
        if (attempt.outcome != outcome::refused) {
            Duplicates& total = totals[attempt.currency];
            total.count += attempt.count;
            total.conflicts += attempt.outcome == outcome::conflict ? attempt.count : 0;
            total.amount += WideSum{attempt.amount.minor()} * attempt.count;
        }
    }
    Insert insert(script, Sql("INSERT INTO duplicate_days (day, currency, count, conflicts, amount) VALUES "),
                  " ON DUPLICATE KEY UPDATE count = count + VALUES(count), conflicts = conflicts + VALUES(conflicts), "
                  "amount = amount + VALUES(amount)");
    for (const auto& [currency, total] : totals) {
        insert.row(today, currency, total.count, total.conflicts, total.amount);
    }
    insert.finish();
}

std::map<Date, Duplicates> duplicatesSince(Connection& db, Date from, Currency currency) {
    std::map<Date, Duplicates> days;
    const Sql select("SELECT day, SUM(count), SUM(conflicts), SUM(IF(currency = ?, amount, 0)) FROM duplicate_days "
                     "WHERE day >= ? GROUP BY day",
                     currency, from);
    for (Result row = db.query(select); row.next();) {
        Duplicates& day = days[row.take<Date>()];
        row.read(day.count, day.conflicts, day.amount);
    }
    return days;
}

std::int64_t countConflictsSince(Connection& db, Instant from) {
    return db
        .value<std::int64_t>(Sql("SELECT COUNT(*) FROM (SELECT IF(a.last_at >= ?, ?, FALSE) AS counts FROM attempts a "
                                 "FORCE INDEX (by_outcome) "
                                 "WHERE a.outcome = ? ORDER BY a.id DESC LIMIT ?) AS newest WHERE counts",
                                 from, isUnseen(), outcome::conflict, rowsReadForPage))
        .value();
}

} // namespace counterfoil::store
