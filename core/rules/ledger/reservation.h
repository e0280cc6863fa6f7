#pragma once

// What orders and holds have in common: both set stock aside for a limited time.

#include "core/rules/engine/original.h"
#include "core/rules/engine/source.h"

namespace counterfoil::rules {

/// The members `items` and `expires_in`.
struct Reservation {
    std::vector<StockChange> stock;
    std::chrono::seconds term;

    Reservation(Source& source, std::chrono::seconds usualTerm);

    /// Reserves the stock, and gives the new voucher its first state and its time to expire.
    Effects begin(const Context& context, LifeState state) const;
};

enum class Reserved { Take, Free };

/// Effects that end what an order or hold has set aside. Held money is freed either way.
Effects endReservation(const Original& original, Reserved what);

/// Refuses with `order_not_open` unless the order can still be paid.
Effects closeOrder(const Context& context, Original order, Message reason);

/// Refuses with `unknown_ref` or `hold_ended` unless `ref` is a hold that has neither ended nor run out of time.
Original liveHold(const Context& context, const OrderNo& ref);

} // namespace counterfoil::rules
