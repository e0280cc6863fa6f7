#pragma once

// How a refund of an order is divided: between the provider and the funding, and among those who bear it.

#include "core/rules/engine/original.h"

namespace counterfoil::rules {

/// What the order's funding gets of an amount, in proportion. The provider, which has this much left, returns the rest.
std::vector<Funding> fundingInProportion(const Standing& order, Money amount, Money due, Money dueLeft);

/// Refuses splits that name someone who has no share in the order, or more than a share has left. `counted` is what
/// the shares have borne of this same refund already.
void requireSharesLeft(const Context& context, const Original& order, const std::vector<Split>& splits,
                       const std::vector<Split>& counted = {});

/// What it takes to get from one set of splits to another.
std::vector<Split> differenceOf(std::vector<Split> wanted, const std::vector<Split>& counted);

} // namespace counterfoil::rules
