#pragma once

#include <algorithm>
#include <iterator>
#include <span>
#include <string>
#include <vector>

namespace counterfoil::store {

/// Whether it may come of one row that cannot be read, so that the same work on other rows would succeed.
bool mayBeDamage(const std::exception& error);

template <class Item>
struct Damaged {
    Item item;
    std::string why;
};

/// Calls work() for the items together or, if it meets damage, for ever fewer of them, so that a damaged one holds up
/// no other. Returns those. A work() that throws must have had no effect.
template <class Item, class Work>
std::vector<Damaged<Item>> passOverDamage(std::span<const Item> items, const Work& work) {
    try {
        work(items);
        return {};
    } catch (const std::exception& error) {
        if (items.empty() || !mayBeDamage(error)) {
            throw;
        }
        if (items.size() == 1) {
            return {{items.front(), error.what()}};
        }
    }
    std::vector<Damaged<Item>> damaged = passOverDamage(items.first(items.size() / 2), work);
    std::ranges::move(passOverDamage(items.subspan(items.size() / 2), work), std::back_inserter(damaged));
    return damaged;
}

} // namespace counterfoil::store
