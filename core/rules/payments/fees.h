#pragma once

#include "core/rules/engine/original.h"

namespace counterfoil::rules {

/// Gives back the share of an order's fee that is due now that its standing counts a further refund: adds it to the
/// standing and the legs, and returns it. `paid` is what the provider collected.
Money returnFee(const Context& context, Standing& order, Money paid, std::vector<Leg>& legs);

} // namespace counterfoil::rules
