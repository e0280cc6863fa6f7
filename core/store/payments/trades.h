#pragma once

#include "core/model/provider.h"
#include "core/store/engine/connection.h"

namespace counterfoil::store {

/// One order's trade at one channel.
struct TradeKey {
    Seq order;
    ChannelName channel;
};

/// What the provider is told of a trade, beyond what the order says.
struct TradeTerms {
    std::string description;
    Instant expiresAt;
    /// The last time that a code was asked for.
    Instant askedAt;
};

std::optional<TradeTerms> findTradeTerms(Connection& db, const TradeKey& trade);
/// Stores these terms unless the trade has some that have not expired, and returns those that hold.
TradeTerms fixTradeTerms(Connection& db, const TradeKey& trade, const TradeTerms& proposed);
void recordTradeOpened(Connection& db, const TradeKey& trade, const TradeTerms& terms);
/// Frees the terms for a next try, unless the provider has accepted them before.
void recordTradeRefused(Connection& db, const TradeKey& trade);

} // namespace counterfoil::store
