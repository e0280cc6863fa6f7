#pragma once

#include "server/api/merchant_api.h"
#include "server/payments/gateways.h"

namespace counterfoil::api {

/// POST /v1/orders/{order_no}/pay. What it returns waits for the provider.
SlowAnswer payOrder(payments::Gateways& gateways, const MerchantCall& call, SnapshotRows& rows);
/// GET /v1/orders/{order_no}/tries
http::Response getTries(const MerchantCall& call, store::Snapshot& snapshot);

} // namespace counterfoil::api
