#pragma once

#include "core/values/money.h"

#include <vector>

namespace counterfoil::rules {

/// Something that can bear money: how much it had, and how much of that it has left.
struct Stake {
    Money whole;
    Money left;
};

/// Divides an amount in proportion to what each has left, so that none bears more than that, and amounts that take all
/// of it leave each with nothing. An odd fen goes to whichever is furthest behind its whole's proportion, so many small
/// amounts come to the same as one large one. Whatever passes all that is left is divided by their wholes.
std::vector<Money> apportion(Money amount, const std::vector<Stake>& stakes);

} // namespace counterfoil::rules
