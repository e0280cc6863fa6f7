#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

namespace counterfoil {

/// The enumerator that has this word, given the words of all in their order.
template <class Enum, class Words>
std::optional<Enum> enumOf(const Words& words, std::string_view word) {
    const auto found = std::ranges::find(words, word);
    return found == words.end() ? std::nullopt : std::optional(static_cast<Enum>(found - words.begin()));
}

} // namespace counterfoil
