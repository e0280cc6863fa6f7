#include "core/store/payments/trades.h"

namespace counterfoil::store {
namespace {

Sql isTrade(const TradeKey& trade) {
    return Sql("seq = ? AND channel = ?", trade.order, trade.channel);
}

} // namespace

std::optional<TradeTerms> findTradeTerms(Connection& db, const TradeKey& trade) {
    return db.first(Sql("SELECT description, expires_at, asked_at FROM trades WHERE ?", isTrade(trade)),
                    [](Result& row) {
                        TradeTerms terms;
                        row.read(terms.description, terms.expiresAt, terms.askedAt);
                        return terms;
                    });
}

TradeTerms fixTradeTerms(Connection& db, const TradeKey& trade, const TradeTerms& proposed) {
    // One statement, so that calls at once agree. Its assignments run in order, so expires_at is the last.
    db.execute(
        Sql("INSERT INTO trades (seq, channel, description, expires_at, asked_at, opened) "
            "VALUES (?, ?, ?, ?, ?, FALSE) ON DUPLICATE KEY UPDATE asked_at = ?, "
            "description = IF(expires_at > asked_at, description, ?), opened = opened AND expires_at > asked_at, "
            "expires_at = IF(expires_at > asked_at, expires_at, ?)",
            trade.order, trade.channel, proposed.description, proposed.expiresAt, proposed.askedAt, proposed.askedAt,
            proposed.description, proposed.expiresAt));
    return findTradeTerms(db, trade).value();
}

void recordTradeOpened(Connection& db, const TradeKey& trade, const TradeTerms& terms) {
    db.execute(Sql("UPDATE trades SET opened = TRUE, description = ?, expires_at = ? WHERE ?", terms.description,
                   terms.expiresAt, isTrade(trade)));
}

void recordTradeRefused(Connection& db, const TradeKey& trade) {
    db.execute(Sql("UPDATE trades SET expires_at = 0 WHERE ? AND NOT opened", isTrade(trade)));
}

} // namespace counterfoil::store
