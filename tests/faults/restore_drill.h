#pragma once

#include "tests/faults/site.h"

namespace counterfoil::faults {

/// Backs the book up, has the bank pay a run, restores the backup elsewhere, and tries hard to pay the same payouts
/// again from there. Returns the order numbers of the payouts that a merchant asked for, each as often as the bank
/// should pay it.
std::vector<std::string> payAcrossARestore(Site& site);

} // namespace counterfoil::faults
