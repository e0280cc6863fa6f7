#include "core/rules/ledger/reservation.h"

#include "core/model/kinds.h"
#include "core/values/message.h"

namespace counterfoil::rules {

Reservation::Reservation(Source& source, std::chrono::seconds usualTerm) : term(usualTerm) {
    constexpr std::chrono::seconds longestTerm = std::chrono::days(366);
    if (const auto items = source.members.optional("items")) {
        stock = Source::items(*items, StockFlow::In);
        for (StockChange& change : stock) {
            std::swap(change.onHand, change.reserved);
        }
    }
    if (const auto seconds = source.members.optional("expires_in")) {
        term = std::chrono::seconds(seconds->integer(1, longestTerm.count()));
    }
}

Effects Reservation::begin(const Context& context, LifeState state) const {
    const Instant expiresAt = context.now + term;
    return {.stock = stock,
            .standings = {{.voucher = context.seq, .state = state, .expiresAt = expiresAt}},
            .details = {.expiresAt = expiresAt}};
}

Effects endReservation(const Original& original, Reserved what) {
    Effects effects = original.effects();
    effects.currency = original.voucher->currency;
    for (const Line& hold : original.posting.holds) {
        effects.holds.push_back({hold.key(original.voucher->key.merchant), -hold.change});
    }
    for (const StockMove& move : original.posting.moves) {
        effects.stock.push_back({.sku = move.sku,
                                 .onHand = what == Reserved::Take ? -move.reservedChange : 0,
                                 .reserved = -move.reservedChange});
    }
    return effects;
}

Effects closeOrder(const Context& context, Original order, Message reason) {
    order.requireState({OrderState::Created, OrderState::Failed}, Code::OrderNotOpen);
    order.end(context, OrderState::Closed, std::move(reason));
    Effects effects = endReservation(order, Reserved::Free);
    effects.outbox = {{OutboxChange::Act::Hasten, topics::trade, order.voucher->seq}};
    return effects;
}

Original liveHold(const Context& context, const OrderNo& ref) {
    Original hold = Original::find(context, ref);
    if (hold.voucher->kind != kinds::hold) {
        hold.refuseAsNot(Message::of("a hold"));
    }
    // The answer must not depend on how soon the expiry's own voucher is posted.
    if (hold.standing.expiresAt && *hold.standing.expiresAt <= context.now) {
        hold.standing.state = HoldState::Expired;
    }
    hold.requireState({HoldState::Held}, Code::HoldEnded);
    return hold;
}

} // namespace counterfoil::rules
