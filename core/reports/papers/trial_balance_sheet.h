#pragma once

#include "core/reports/papers/stationery.h"

namespace counterfoil::papers {

/// The 科目余额表. Its view is `grouped` unless the filter has another.
layout::Paper trialBalanceSheet(store::Snapshot& snapshot, const Filter& filter, Language language);

} // namespace counterfoil::papers
