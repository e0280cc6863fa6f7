#pragma once

#include "core/model/item.h"
#include "core/store/engine/page.h"
#include "core/store/engine/script.h"

namespace counterfoil::store {

std::vector<Item> findItems(Connection& db, const std::vector<ItemKey>& keys);
/// Throws the Failure `not_found`.
Item requireItem(Connection& db, const ItemKey& key);

struct ListedItem {
    Item item;
    MerchantCode merchantCode;
};

/// By merchant and SKU. Uses Filter::sku and Filter::search.
Page<ListedItem> listItems(Connection& db, std::optional<MerchantId> merchant, const Filter& filter);

/// Inserts the items that are new, and replaces the descriptions of the others. Stock is left alone.
void saveDescriptions(Script& script, const std::vector<Item>& items);

} // namespace counterfoil::store
