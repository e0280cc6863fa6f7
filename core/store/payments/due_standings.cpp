#include "core/store/payments/due_standings.h"

#include "core/store/payments/outbox.h"

namespace counterfoil::store {

std::vector<DueStanding> dueStandings(Connection& db, const DueStanding& after, std::chrono::milliseconds grace,
                                      int limit) {
    const Instant at = now();
    const Sql unpaid("s.state IN (?, ?)", wordOf(OrderState::Created), wordOf(OrderState::Failed));
    const Sql select("SELECT s.expires_at, s.seq, v.merchant_id, v.order_no, ? OR s.state = ? "
                     "FROM standings s FORCE INDEX (by_expiry) STRAIGHT_JOIN vouchers v ON v.seq = s.seq "
                     "WHERE s.expires_at BETWEEN 1 AND ? AND (s.expires_at > ? OR (s.expires_at = ? AND s.seq > ?)) "
                     "AND (NOT ? OR s.expires_at <= ? OR NOT EXISTS "
                     "(SELECT 1 FROM outbox o WHERE o.topic = ? AND o.seq = s.seq AND o.state = 'pending')) "
                     "ORDER BY s.expires_at, s.seq LIMIT ?",
                     unpaid, wordOf(HoldState::Held), at, after.at, after.at, after.seq, unpaid,
                     outboxIsPaused(db) ? Instant() : at - grace, topics::trade, limit);
    return db.all(select, [](Result& row) {
        DueStanding due;
        row.read(due.at, due.seq, due.key.merchant, due.key.name, due.open);
        return due;
    });
}

} // namespace counterfoil::store
