#include "core/store/webhooks.h"
#include "core/model/shown_url.h"
#include "core/reports/payment_reports.h"
#include "core/store/merchants.h"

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
                   message.state,
                   std::int64_t{message.tries},
                   message.dueAt ? Cell(*message.dueAt) : Cell(),
                   message.note};
    });
}

store::Page<Row> deliveryLogPage(store::Snapshot& snapshot, const Filter& filter) {
    return rowsOf(store::listDeliveryLog(snapshot.db, filter), [](const store::Delivery& tried) {
        return Row{tried.id,
                   tried.at,
                   tried.message.seq.value,
                   tried.message.lane.name,
                   tried.orderNo.value,
                   tried.message.state,
                   tried.message.note};
    });
}

} // namespace

const Report webhooksReport{"webhooks",
                            "Webhook addresses",
                            {"merchant", "descending"},
                            {{"merchant", ColumnType::Id}, {"url", ColumnType::Id}, {"state", ColumnType::Word}},
                            webhooksPage};

const Report deliveriesReport{"deliveries",
                              "Webhook deliveries",
                              {"merchant", "order_no", "state", "descending"},
                              {{"seq", ColumnType::Integer, true},
                               {"posted_at", ColumnType::Instant},
                               {"merchant", ColumnType::Id},
                               {"order_no", ColumnType::Id},
                               {"kind", ColumnType::Word},
                               {"state", ColumnType::Word},
                               {"tries", ColumnType::Integer},
                               {"next_try_at", ColumnType::Instant},
                               {"detail", ColumnType::Text}},
                              deliveriesPage,
                              {states::pending, states::done, states::failed}};

const Report deliveryLogReport{"delivery-log",
                               "Webhook delivery log",
                               {"merchant", "order_no", "descending"},
                               {{"id", ColumnType::Integer, true},
                                {"at", ColumnType::Instant},
                                {"seq", ColumnType::Integer},
                                {"merchant", ColumnType::Id},
                                {"order_no", ColumnType::Id},
                                {"state", ColumnType::Word},
                                {"detail", ColumnType::Text}},
                               deliveryLogPage};

} // namespace counterfoil::reports
