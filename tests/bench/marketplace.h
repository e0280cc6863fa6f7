#pragma once

#include "tests/bench/scenarios.h"

namespace counterfoil::bench {

/// What shares add to a payment, and how fast money is freed when much of it falls due at once.
void measureMarketplace(const Settings& settings, Findings& findings);

} // namespace counterfoil::bench
