#include "core/imports/stock_count.h"

#include "core/model/stored_request.h"
#include "core/rules/engine/kinds.h"
#include "core/store/ledger/stock_moves.h"
#include "core/values/message.h"

namespace counterfoil::imports {
namespace {

Failure countedOtherwise(const Count& count, Quantity before) {
    return {Code::OrderNoConflict, Message::of("This count gave item %1 as %2 before; give a new count a new number.",
                                               quote(count.sku.value), before)};
}

} // namespace

StockCounter::StockCounter(posting::Group& group, const std::vector<Entry>& entries, const ImportOrder& order)
    : group_(group), order_(order) {
    std::vector<VoucherKey> keys;
    std::vector<ItemId> ofNow;
    std::map<Date, std::vector<ItemId>> ofDay;
    for (const Entry& entry : entries) {
        if (const auto& count = entry.count) {
            keys.push_back(count->key);
            if (const Item* item = group.rows().item({count->key.merchant, count->sku})) {
                (isOfPastDay(*count) ? ofDay[*count->date] : ofNow).push_back(item->id);
            }
        }
    }
    if (keys.empty()) {
        return;
    }
    group.rows().readVouchers(keys);
    agreedBefore_ = store::findAgreedCounts(group.db(), keys);
    movedSinceHandedIn_ = store::itemsMovedAfter(group.db(), ofNow, order.seen);
    for (const auto& [day, items] : ofDay) {
        since_[day].counted = store::itemsCountedAfter(group.db(), items, day);
        for (const auto& [item, moved] : store::stockMovedSince(group.db(), items, day + std::chrono::days(1))) {
            since_[day].moved[item] = moved.onHand;
        }
    }
}

StockCounter::Verdict StockCounter::judge(const Count& count) {
    if (const auto original = group_.rows().voucher(count.key)) {
        if (const Quantity before = storedRequestOf(*original).counted.value(); before != count.quantity) {
            throw countedOtherwise(count, before);
        }
        return {rules::parseRequest(count.key.merchant, original->request, rules::Origin::Platform)};
    }
    if (const auto before = agreedBefore_.find(count.key); before != agreedBefore_.end()) {
        if (before->second != count.quantity) {
            throw countedOtherwise(count, before->second);
        }
        return {.agreedBefore = true};
    }
    const Item* item = group_.rows().item({count.key.merchant, count.sku});
    if (item == nullptr) {
        throw Failure(Code::UnknownItem, Message::of("There is no item %1.", quote(count.sku.value)));
    }
    const Quantity change = count.quantity - bookQuantity(count, *item);
    if (change == 0) {
        agreed_.emplace(count.key, count.quantity);
        return {};
    }
    return {adjustment(count, {{"change", change}, {"if_version", item->stock.version}})};
}

Quantity StockCounter::bookQuantity(const Count& count, const Item& item) const {
    const std::string sku = quote(count.sku.value);
    if (count.version && *count.version != item.stock.version) {
        throw Failure(Code::VersionConflict,
                      Message::of("Item %1 is at version %2, not %3.", sku, item.stock.version, *count.version));
    }
    if (movedSinceHandedIn_.contains(item.id)) {
        throw Failure(Code::VersionConflict,
                      Message::of("Item %1 has moved since the file was handed in; count it again.", sku));
    }
    const auto since = isOfPastDay(count) ? since_.find(*count.date) : since_.end();
    if (since == since_.end()) {
        return item.stock.onHand;
    }
    if (since->second.counted.contains(item.id)) {
        throw Failure(Code::VersionConflict, Message::of("A later count has already corrected item %1.", sku));
    }
    const auto moved = since->second.moved.find(item.id);
    return item.stock.onHand - (moved == since->second.moved.end() ? 0 : moved->second);
}

rules::Request StockCounter::adjustment(const Count& count, json::object members) const {
    const bool byMerchant = order_.owner != platform;
    members["sku"] = count.sku.value;
    members["maker"] = byMerchant ? order_.merchant.value().value : order_.startedBy;
    members["metadata"] = json::object{{"counted", count.quantity}};
    if (count.date) {
        members["date"] = formatDate(*count.date);
    }
    if (!count.memo.empty()) {
        members["memo"] = count.memo;
    }
    rules::Request request = rules::platformRequest(count.key, kinds::adjustment, members);
    // A merchant's count is stopped by a freeze, as its other vouchers are.
    request.origin = byMerchant ? rules::Origin::Merchant : rules::Origin::Platform;
    return request;
}

} // namespace counterfoil::imports
