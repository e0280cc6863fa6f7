#include "core/model/wire.h"
#include "core/office/ledger/stock.h"
#include "core/store/ledger/items.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/stock_moves.h"
#include "server/api/answers.h"
#include "server/api/staff_api.h"
#include "server/api/staff_views.h"

namespace counterfoil::api {
namespace {

ItemKey itemKeyOf(const StaffCall& call, store::Connection& db) {
    return {store::requireMerchant(db, call.named<MerchantCode>()).id, call.named<Sku>(1)};
}

json::object showStaffItem(const StaffCall& call, const Item& item) {
    return withStock(
        {{"merchant", call.named<MerchantCode>().value}, {"sku", item.key.name.value}, {"name", item.description.name}},
        item.stock);
}

json::array movesSince(store::Connection& db, const ItemKey& item, std::int64_t version) {
    constexpr int mostShown = 20;
    auto moves =
        store::listStockMoves(db, item.merchant, {.sku = item.name, .descending = true, .limit = mostShown}).rows;
    std::erase_if(moves, [&](const store::ListedMove& listed) { return listed.move.after.version <= version; });
    return arrayOf(moves, [](const store::ListedMove& listed) {
        return json::object{{"seq", listed.seq.value},
                            {"order_no", listed.orderNo.value},
                            {"kind", listed.kind},
                            {"date", formatDate(listed.date)},
                            {"on_hand_change", listed.move.onHandChange},
                            {"reserved_change", listed.move.reservedChange},
                            {"version_after", listed.move.after.version}};
    });
}

http::Response adjustAndShow(const FormCall& call, const office::Deed& deed,
                             const office::StockAdjustment& adjustment) {
    const ItemKey key = itemKeyOf(call, deed.db());
    store::requireItem(deed.db(), key);
    const posting::Outcome outcome = office::adjustStock(deed, adjustment);
    const json::object item = showStaffItem(call, *deed.group.rows().item(key));
    if (outcome.problem) {
        json::object body = toJson(*outcome.problem);
        body["item"] = item;
        body["moves"] = movesSince(deed.db(), key, adjustment.versionSeen);
        http::Response refusal = http::problemResponse(*outcome.problem);
        refusal.body = json::serialize(body);
        return refusal;
    }
    json::object answer = showSummary(*outcome.voucher);
    answer["item"] = item;
    return jsonResponse(answer);
}

StaffApi::Act prepareAdjustment(const FormCall& call) {
    const auto adjustment = readBody(call.request, [&](input::Members& body) {
        return office::StockAdjustment{call.form.orderNo(),
                                       call.named<MerchantCode>(),
                                       call.named<Sku>(1),
                                       body.required("change").integer(-maxExact, maxExact),
                                       body.required("if_version").integer(1, maxExact),
                                       textIn(body, "memo")};
    });
    return [&call, adjustment](const office::Deed& deed) { return adjustAndShow(call, deed, adjustment); };
}

} // namespace

void addStaffStockRoutes(StaffApi& api) {
    api.view("/merchants/{merchant}/items/{sku}", Permission::Read,
             [](const StaffCall& call, store::Snapshot& snapshot) {
                 return showStaffItem(call, store::requireItem(snapshot.db, itemKeyOf(call, snapshot.db)));
             });
    api.preparedForm("/merchants/{merchant}/items/{sku}/adjust", Permission::Prepare, Effect::AtOnce,
                     prepareAdjustment);
}

} // namespace counterfoil::api
