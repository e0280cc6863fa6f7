#include "server/api/payment_routes.h"

#include "server/api/answers.h"
#include "server/api/order_views.h"
#include "server/api/pay_route.h"
#include "server/payments/trades.h"

namespace counterfoil::api {
namespace {

Subject orderOf(const MerchantCall& call) {
    return call.voucherKey();
}

http::Response getOrder(const MerchantCall& call, SnapshotRows& rows) {
    allowParameters(call.request, {});
    return {.body = showOrder(rows.order(call.voucherKey()))};
}

http::Response refreshOrder(payments::Gateways& gateways, const MerchantCall& call) {
    payments::refreshOrder(gateways, call.named<OrderNo>(), call.caller.label);
    return call.book.read([&](store::Snapshot& snapshot) {
        SnapshotRows rows(snapshot);
        return getOrder(call, rows);
    });
}

} // namespace

PaymentRoutes::PaymentRoutes(Router& router, MerchantApi& api, payments::Gateways& gateways)
    : callbacks_(router, gateways, providerWorkers_) {
    api.lookUp("/v1/orders/{order_no}", orderOf, getOrder);
    api.read("/v1/orders/{order_no}/tries", getTries);
    api.lookUpThenWait("/v1/orders/{order_no}/pay", orderOf, providerWorkers_,
                       std::bind_front(payOrder, std::ref(gateways)));
    api.slow("POST", "/v1/orders/{order_no}/refresh", providerWorkers_,
             [&gateways](MerchantCall& call) { return refreshOrder(gateways, call); });
}

} // namespace counterfoil::api
