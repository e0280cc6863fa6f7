#pragma once

#include "tests/bench/scenarios.h"

namespace counterfoil::bench {

/// A statement with a line for each of 100,000 payouts, or for as many as the large book is to have if that is fewer.
void bankStatement(const Settings& settings, Findings& findings);

} // namespace counterfoil::bench
