#pragma once

#include "gui/widgets/lists/list_page.h"

namespace counterfoil::gui {

ListAction gatheringAction(Desk& desk);
/// For any list of payouts.
std::vector<ListAction> payoutResultActions(Desk& desk);

/// Shows what a run would take, and proposes it.
void openGathering(Desk& desk);
/// For a row of `payout-runs`.
void openRunFile(Desk& desk, const Record& run);
/// Proposes the columns in which the bank behind this account takes payments.
void openBankSheet(Desk& desk, const std::string& account);

} // namespace counterfoil::gui
