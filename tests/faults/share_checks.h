#pragma once

#include "tests/faults/checker.h"

namespace counterfoil::faults {

/// Holds each voucher with splits against the receivers' vouchers after it, and each hold of proceeds against its end.
void checkShares(const Evidence& evidence, Violations& found);

} // namespace counterfoil::faults
