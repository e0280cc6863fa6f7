#pragma once

#include "core/reports/papers/stationery.h"

namespace counterfoil::papers {

/// The book and the bank side by side, and under them what makes up each adjustment.
layout::Paper bankReconciliationSheet(store::Snapshot& snapshot, const Filter& filter, Language language);

} // namespace counterfoil::papers
