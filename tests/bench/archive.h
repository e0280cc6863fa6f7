#pragma once

#include "tests/bench/scenarios.h"

namespace counterfoil::bench {

void measureArchive(const Settings& settings, Findings& findings);
void measureRestore(const Settings& settings, Findings& findings);

} // namespace counterfoil::bench
