#pragma once

#include "tests/bench/scenarios.h"

namespace counterfoil::bench {

/// Two people take a run through the staff API, in which each payout is another merchant's.
void measurePayoutRun(const Settings& settings, Findings& findings);

} // namespace counterfoil::bench
