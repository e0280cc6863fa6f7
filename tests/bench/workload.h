#pragma once

#include "core/values/money.h"

#include <cstdint>
#include <string>

namespace counterfoil::bench {

inline constexpr int walletCount = 10'000;
inline constexpr Money openingBalance{1'000'000'000};
inline constexpr std::int64_t openingStock = 1'000'000'000;

enum class Shape {
    Spread,     ///< between two wallets drawn at random
    HotAccount, ///< from any wallet to wallet 0
    HotItem,    ///< the same, and it deducts the one item
};

struct Transfer {
    std::string orderNo;
    int debit = 0;
    int credit = 0;
    Money amount;
    bool takesItem = false;
};

/// The transfer at any position of an endless, repeatable sequence whose order numbers are random and never repeat.
Transfer transferAt(Shape shape, std::uint64_t position);

/// The body of its request, of about 220 bytes.
std::string requestOf(const Transfer& transfer);

std::string walletName(int wallet);

} // namespace counterfoil::bench
