#include "server/payments/trades.h"

#include "core/model/shown_terms.h"
#include "core/office/payments/provider_events.h"
#include "core/store/ledger/freezes.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/vouchers.h"
#include "core/store/payments/order_terms.h"
#include "core/store/payments/outbox.h"
#include "core/store/payments/tracked.h"
#include "core/store/payments/trades.h"
#include "core/values/message.h"

#include <algorithm>

namespace counterfoil::payments {
namespace {

auto askProvider(Gateways& gateways, const ChannelName& name, MerchantId merchant, auto ask) {
    const auto place = gateways.admit(name, merchant);
    if (!place) {
        throw Failure(providerUnavailable, Message::of("Too many calls are waiting for this provider."));
    }
    try {
        outbound::Client client(providerPolicy);
        return ask(client);
    } catch (const outbound::NoAnswer& failure) {
        throw Failure(providerUnavailable, Message::of("The provider did not answer. %1", failure.message()));
    } catch (const channels::ProviderRefusal& refusal) {
        throw Failure(providerRefused, refusal.message());
    } catch (const channels::ProviderError& failure) {
        throw Failure(providerUnavailable, failure.message());
    }
}

/// Providers take a time from a minute to seven days after the call reaches them.
Instant expiryForProviders(Instant expiresAt) {
    const Instant at = now();
    return std::clamp<Instant>(expiresAt, at + std::chrono::seconds(90), at + std::chrono::days(7));
}

void requireAllowed(store::Connection& db, MerchantId merchant, const ChannelName& channel) {
    if (const auto bar = barTo(channel, store::disabledChannels(db).contains(channel),
                               store::findMerchant(db, merchant).value().terms)) {
        throw Failure(channelNotAllowed, *bar);
    }
}

store::Tracked requireOpenOrder(posting::Book& book, const VoucherKey& key) {
    store::Tracked order = book.read([&](store::Snapshot& snapshot) {
        store::Tracked found = store::requireTracked(snapshot.db, key, kinds::order);
        if (const auto freezes = store::freezesOnOrders(snapshot.db, {found}); !freezes.empty()) {
            throw Failure(freezes.begin()->second);
        }
        return found;
    });
    const std::optional<Instant> expiresAt = order.standing.expiresAt;
    if (!expiresAt || *expiresAt <= now()) {
        const std::string_view state = expiresAt ? wordOf(OrderState::Closed) : order.standing.state.word();
        throw Failure(Code::OrderNotOpen,
                      Message::of("The state of order %1 is %2.", quote(key.name.value), Word(state)),
                      {{"state", state}});
    }
    return order;
}

/// Noted before the provider is called, so that no crash leaves a trade there that nobody will ask about.
store::TradeTerms noteTrade(store::Connection& db, const store::Tracked& order, const ChannelName& channel,
                            const std::string& description) {
    const Instant expiresAt = order.standing.expiresAt.value();
    const Lane lane{std::string(topics::trade), channel.value};
    store::TradeTerms terms =
        store::fixTradeTerms(db, {order.voucher.seq, channel}, {description, expiryForProviders(expiresAt), now()});
    store::enqueue(db, lane, order.voucher.seq, expiresAt);
    // An order that has ended since it was read found no message to hasten.
    if (!store::findTracked(db, {order.voucher.seq}).front().standing.expiresAt) {
        store::enqueue(db, lane, order.voucher.seq, now());
    }
    return terms;
}

} // namespace

OpenedTrade openTrade(Gateways& gateways, const VoucherKey& key, const ChannelName& name,
                      const std::string& description) {
    posting::Book& book = gateways.book();
    const store::Tracked order = requireOpenOrder(book, key);
    const auto channel = gateways.channel(name);
    if (!channel) {
        throw Failure(unknownChannel, Message::of("There is no channel %1.", quote(name.value)));
    }
    book.withConnection([&](store::Connection& db) { requireAllowed(db, key.merchant, name); });
    const OutTradeNo& number = order.posting.details.outTradeNo;
    if (!channel->canBeAsked()) {
        return {number};
    }
    return askProvider(gateways, name, key.merchant, [&](outbound::Client& client) {
        const store::TradeKey trade{order.voucher.seq, name};
        const store::TradeTerms terms =
            book.withConnection([&](store::Connection& db) { return noteTrade(db, order, name, description); });
        try {
            OpenedTrade opened{number,
                               channel->open(client, {number, dueOf(order.voucher, order.posting),
                                                      order.voucher.currency, terms.description, terms.expiresAt})};
            book.withConnection([&](store::Connection& db) { store::recordTradeOpened(db, trade, terms); });
            return opened;
        } catch (const channels::ProviderRefusal&) {
            book.withConnection([&](store::Connection& db) { store::recordTradeRefused(db, trade); });
            throw;
        }
    });
}

void refreshOrder(Gateways& gateways, const VoucherKey& key, const std::string& caller) {
    OutTradeNo number;
    const auto trades = gateways.book().withConnection([&](store::Connection& db) {
        const store::Tracked order = store::requireTracked(db, key, kinds::order);
        number = order.posting.details.outTradeNo;
        return store::findMessages(db, topics::trade, {order.voucher.seq});
    });
    // One provider's trouble must not hide a payment at another.
    std::optional<Problem> trouble;
    for (const OutboxMessage& trade : trades) {
        if (trade.state == OutboxState::Done) {
            continue;
        }
        try {
            const ChannelName name(trade.lane.name);
            const auto channel = gateways.channel(name);
            if (auto event = askProvider(gateways, name, key.merchant,
                                         [&](outbound::Client& client) { return channel->query(client, number); })) {
                office::bookEvent(gateways.book(), name, std::move(*event), caller);
            }
        } catch (const Failure& failure) {
            trouble = failure.problem();
        }
    }
    if (trouble && !gateways.book().withConnection([&](store::Connection& db) {
            return store::requireTracked(db, key, kinds::order).standing.isPaid();
        })) {
        throw Failure(*trouble);
    }
}

void lookIntoRefund(Gateways& gateways, const ChannelName& name, const ProviderEvent& refund,
                    const std::string& caller) {
    const std::vector<Voucher> numbered = gateways.book().withConnection(
        [&](store::Connection& db) { return store::findVouchersByNumber(db, refund.outRefundNo.value); });
    if (std::ranges::count(numbered, kinds::refund, &Voucher::kind) == 0) {
        const auto channel = gateways.channel(name);
        const auto ask = [&](outbound::Client& client) { return channel->withAmount(client, refund); };
        office::bookEvent(gateways.book(), name, askProvider(gateways, name, platform, ask), caller);
    }
}

} // namespace counterfoil::payments
