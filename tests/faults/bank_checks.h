#pragma once

#include "tests/faults/checker.h"

namespace counterfoil::faults {

/// Holds what the bank paid against the payouts in the book.
void checkBank(const Evidence& evidence, Violations& found);

} // namespace counterfoil::faults
