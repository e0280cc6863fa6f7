#pragma once

#include "core/model/voucher.h"
#include "core/store/engine/connection.h"

namespace counterfoil::office {

struct OrderPayments {
    /// Empty for a trade whose order the book does not have.
    std::optional<Voucher> order;
    /// How often the buyer paid. A trade that the book holds twice counts once.
    std::int64_t count = 0;
};

/// The same for an order and for all that followed from it: payments, shares, refunds, results and resolutions.
OrderPayments orderPaymentsBehind(store::Connection& db, const Voucher& voucher);

} // namespace counterfoil::office
