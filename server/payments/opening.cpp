#include "server/payments/opening.h"

#include "core/model/shown_terms.h"
#include "core/store/ledger/freezes.h"
#include "core/store/ledger/merchants.h"
#include "core/store/payments/order_terms.h"
#include "core/store/payments/tries.h"
#include "server/payments/asking.h"
#include "server/payments/next_try.h"

#include <algorithm>

namespace counterfoil::payments {
namespace {

void requireOpen(const store::Tracked& order) {
    const std::optional<Instant> expiresAt = order.standing.expiresAt;
    if (!expiresAt || *expiresAt <= now()) {
        const std::string_view state = expiresAt ? wordOf(OrderState::Closed) : order.standing.state.word();
        throw Failure(Code::OrderNotOpen,
                      Message::of("The state of order %1 is %2.", quote(order.voucher.key.name.value), Word(state)),
                      {{"state", state}});
    }
}

store::StoredChannel requireAllowedChannel(store::Connection& db, MerchantId merchant, const ChannelName& name) {
    auto channel = store::findChannel(db, name);
    if (!channel) {
        throw Failure(unknownChannel, Message::of("There is no channel %1.", quote(name.value)));
    }
    if (const auto bar =
            barTo(name, store::disabledChannels(db).contains(name), store::findMerchant(db, merchant).value().terms)) {
        throw Failure(channelNotAllowed, *bar);
    }
    return std::move(*channel);
}

Clearances::Way wayOf(const store::Tracked& order, const ChannelName& through) {
    return {{order.voucher.key.merchant, order.posting.details.account}, through};
}

/// Noted before the provider is called, so that no crash leaves a trade there that nobody will ask about.
PayTry noteTry(store::Connection& db, const store::Tracked& order, const TryWish& wish) {
    // Most orders have had no try, so none is looked for at first. A call that finds its ordinal taken chooses again.
    for (std::vector<PayTry> earlier;; earlier = store::findTries(db, order)) {
        PayTry chosen = nextTry(order, earlier, store::channelsAlike(db, earlier, wish.channel), wish, now());
        if (!earlier.empty() && chosen.ordinal <= earlier.back().ordinal) {
            store::countCall(db, order, chosen);
            return chosen;
        }
        if (store::addTry(db, order, chosen)) {
            return chosen;
        }
    }
}

} // namespace

bool isCleared(Clearances& clearances, const Head& head, const store::Tracked& order, const ChannelName& through) {
    return order.posting.details.funding.empty() && clearances.find(head, wayOf(order, through));
}

Payable requirePayable(Clearances& clearances, store::Snapshot& snapshot, store::Tracked order,
                       const ChannelName& through) {
    const Clearances::Way way = wayOf(order, through);
    auto channel = clearances.find(snapshot.head, way);
    if (!channel || !order.posting.details.funding.empty()) {
        if (const auto freezes = store::freezesOnOrders(snapshot.db, {order}); !freezes.empty()) {
            throw Failure(freezes.begin()->second);
        }
    }
    requireOpen(order);
    if (!channel) {
        channel = std::make_shared<const store::StoredChannel>(
            requireAllowedChannel(snapshot.db, order.voucher.key.merchant, through));
        clearances.keep(snapshot.head, way, channel);
    }
    const bool outlivedRestore = order.voucher.epoch != snapshot.head.epoch;
    return {std::move(order), std::move(channel), outlivedRestore};
}

OpenedTrade openTrade(Gateways& gateways, const Payable& payable, const PayRequest& request) {
    posting::Book& book = gateways.book();
    const auto channel = gateways.channel(*payable.channel);
    const store::Tracked& order = payable.order;
    const Instant orderExpiresAt = order.standing.expiresAt.value();
    const TryWish wish{request.channel, channel->offer(request.way), request.description, payable.outlivedRestore};
    if (!channel->canBeAsked()) {
        return {order.posting.details.outTradeNo, {}, orderExpiresAt};
    }
    return askProvider(gateways, request.channel, request.order.merchant, [&](outbound::Client& client) {
        for (bool mayGoOn = true;; mayGoOn = false) {
            const PayTry chosen = book.withConnection([&](store::Connection& db) { return noteTry(db, order, wish); });
            try {
                return OpenedTrade{
                    chosen.number,
                    channel->open(client, {chosen.number, dueOf(order.voucher, order.posting), order.voucher.currency,
                                           chosen.description, chosen.tradeExpiresAt, chosen.way, request.returnUrl}),
                    std::min(chosen.goodUntil, orderExpiresAt)};
            } catch (const channels::TradePaid&) {
                throw;
            } catch (const channels::NumberTaken&) {
                // As by a try that a restore has lost. The next has a number that stands for its terms.
                book.withConnection([&](store::Connection& db) { store::expireTry(db, order.voucher.seq, chosen); });
                if (!mayGoOn) {
                    throw;
                }
            } catch (const channels::ProviderRefusal&) {
                book.withConnection([&](store::Connection& db) { store::uncountCall(db, order.voucher.seq, chosen); });
                throw;
            }
        }
    });
}

} // namespace counterfoil::payments
