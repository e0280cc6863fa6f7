#pragma once

#include "core/values/ids.h"
#include "core/values/money.h"

#include <vector>

namespace counterfoil {

inline constexpr std::size_t maxItemNameBytes = 1024;
inline constexpr std::size_t maxCategories = 32;
inline constexpr std::size_t maxCategoryBytes = 128;

/// What a merchant's catalogue says of an item. Only a higher revision replaces it.
struct ItemDescription {
    std::string name;
    std::int64_t revision = 0;
    std::vector<std::string> categories;
};

struct StockLevel {
    Quantity onHand = 0;
    Quantity reserved = 0;
    /// Rises by one with each voucher that moves or reserves the item: the optimistic lock.
    std::int64_t version = 1;

    Quantity available() const { return onHand - reserved; }
    friend bool operator==(const StockLevel&, const StockLevel&) = default;
};

struct Item {
    ItemId id;
    ItemKey key;
    ItemDescription description;
    StockLevel stock;
};

} // namespace counterfoil
