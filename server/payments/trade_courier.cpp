#include "core/store/payments/trades.h"
#include "server/payments/courier.h"

#include <algorithm>

namespace counterfoil::payments {
namespace {

/// Ends the trades of orders that are expiring, closed or paid elsewhere. A payment whose callback was lost is found
/// here.
class TradeCourier : public ProviderCourier {
public:
    using ProviderCourier::ProviderCourier;

    Result carry(const OutboxMessage& /*message*/, const store::Tracked& about) override {
        const OutTradeNo& number = about.posting.details.outTradeNo;
        const Instant askedAt = now();
        if (auto payment = channel->query(client, number)) {
            book(std::move(*payment));
            return {};
        }
        // If the buyer pays between the two calls this one fails, and the next try finds the payment.
        return channel->close(client, number) ? Result() : watchUntilDead(about, askedAt);
    }

private:
    /// Alipay has no trade to close until its code is scanned, and either provider may be opening one just now.
    Result watchUntilDead(const store::Tracked& order, Instant askedAt) const {
        constexpr std::chrono::minutes clocksApart(1);
        constexpr std::chrono::milliseconds shortestWait = std::chrono::minutes(1);
        constexpr std::chrono::milliseconds longestWait = std::chrono::minutes(10);
        // A trade with no stored terms was opened before its order's expiry, perhaps with none of its own.
        const store::TradeTerms terms =
            ledger
                .withConnection(
                    [&](store::Connection& db) { return store::findTradeTerms(db, {order.voucher.seq, channelName}); })
                .value_or(store::TradeTerms{.expiresAt = Instant::max(),
                                            .askedAt = std::min(order.posting.details.expiresAt.value(), askedAt)});
        if (askedAt > std::min(terms.expiresAt, terms.askedAt + channels::longestCodeLife) + clocksApart) {
            return {};
        }
        // The older a code is, the less likely that anyone still has it before them.
        const auto wait = std::clamp((askedAt - terms.askedAt) / 4, shortestWait, longestWait);
        return {.next = Next::Watch, .pause = static_cast<int>(wait / usualFirstRetry)};
    }
};

} // namespace

std::unique_ptr<Courier> tradeCourier(Gateways& gateways, const ChannelName& channel, std::stop_token stop) {
    return std::make_unique<TradeCourier>(gateways, channel, std::move(stop));
}

} // namespace counterfoil::payments
