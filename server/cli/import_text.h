#pragma once

#include "core/model/import.h"

namespace counterfoil::cli {

/// An import's counts, or a dry run's forecast, and its bad rows, for a person to read.
std::string describeImport(const Import& import, const std::vector<BadRow>& badRows);

} // namespace counterfoil::cli
