#pragma once

#include "core/model/voucher.h"
#include "core/store/engine/connection.h"

namespace counterfoil::store {

/// An order or hold whose time has run out, or a sale whose held money is to be freed.
struct DueStanding {
    Instant at;
    Seq seq;
    VoucherKey key;
    /// Whether the voucher itself is still open, and so expires.
    bool open = false;
};

/// Those after this one, the earliest first. An order whose provider has still to be asked is left out, unless it is
/// later than `grace` and the outbox is running.
std::vector<DueStanding> dueStandings(Connection& db, const DueStanding& after, std::chrono::milliseconds grace,
                                      int limit);

} // namespace counterfoil::store
