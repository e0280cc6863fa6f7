#include "core/store/payments/webhooks.h"
#include "core/model/shown_url.h"
#include "core/reports/report.h"
#include "core/store/ledger/merchants.h"

namespace counterfoil::reports {
namespace {

store::Page<Row> webhooksPage(store::Snapshot& snapshot, const Filter& filter) {
    return rowsOf(store::listWebhooks(snapshot.db, store::merchantIn(snapshot.db, filter), filter),
                  [](const store::Webhook& webhook) {
                      return Row{webhook.merchantCode.value, shownUrl(webhook.url),
                                 std::string(webhook.gone ? "stopped" : "active")};
                  });
}

store::Page<Row> deliveriesPage(store::Snapshot& snapshot, const Filter& filter) {
    return rowsOf(store::listDeliveries(snapshot.db, filter), [](const store::Delivery& delivery) {
        const OutboxMessage& message = delivery.message;
        return Row{message.seq.value,
                   delivery.at,
                   message.lane.name,
                   delivery.orderNo.value,
                   delivery.kind,
                   std::string(wordOf(message.state)),
                   std::int64_t{message.tries},
                   message.dueAt ? Cell(*message.dueAt) : Cell(),
                   cellOf(message.note)};
    });
}

store::Page<Row> deliveryLogPage(store::Snapshot& snapshot, const Filter& filter) {
    return rowsOf(store::listDeliveryLog(snapshot.db, filter), [](const store::Delivery& tried) {
        return Row{tried.id,
                   tried.at,
                   tried.message.seq.value,
                   tried.message.lane.name,
                   tried.orderNo.value,
                   std::string(wordOf(tried.message.state)),
                   cellOf(tried.message.note)};
    });
}

} // namespace

extern const Report webhooksReport{
    "webhooks",
    "Webhook addresses",
    Permission::Read,
    {"merchant", "descending"},
    {column::identifying(column::merchant("merchant")), column::id("url"), column::toned("state")},
    webhooksPage};

extern const Report deliveriesReport{
    "deliveries",
    "Webhook deliveries",
    Permission::Read,
    {"merchant", "order_no", "state", "descending"},
    {column::sortable(column::identifying(column::serial("seq"))), column::instant("posted_at"),
     column::merchant("merchant"), column::voucherKey("order_no"), column::word("kind"), column::toned("state"),
     column::integer("tries"), column::instant("next_try_at"), column::text("detail")},
    deliveriesPage,
    {wordOf(OutboxState::Pending), wordOf(OutboxState::Done), wordOf(OutboxState::Failed)}};

extern const Report deliveryLogReport{"delivery-log",
                                      "Webhook delivery log",
                                      Permission::Read,
                                      {"merchant", "order_no", "descending"},
                                      {column::sortable(column::identifying(column::serial("id"))),
                                       column::instant("at"), column::serial("seq"), column::merchant("merchant"),
                                       column::voucherKey("order_no"), column::toned("state"), column::text("detail")},
                                      deliveryLogPage};

} // namespace counterfoil::reports
