#pragma once

#include "gui/widgets/lists/list_page.h"

namespace counterfoil::gui {

ListAction gatheringAction(Desk& desk);
/// For a row of `paying-accounts`: proposes the columns in which its bank takes payments.
ListAction bankSheetAction(Desk& desk);
/// For any list of payouts.
std::vector<ListAction> payoutResultActions(Desk& desk);

/// Shows what a run would take, and proposes it.
void openGathering(Desk& desk);
/// For a row of `payout-runs`.
void openRunFile(Desk& desk, const Record& run);

} // namespace counterfoil::gui
