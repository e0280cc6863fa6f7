#pragma once

#include "gui/widgets/lists/list_page.h"

namespace counterfoil::gui {

/// The 科目余额表. `filter` gives the criteria on show.
ListSpec trialBalanceList(Desk& desk, const std::function<Parameters()>& filter);

} // namespace counterfoil::gui
