#pragma once

#include "core/values/month.h"
#include "gui/widgets/lists/list_page.h"

// Each asks whether the paper is for a printer or a file, and in which language, and has the server make it.
namespace counterfoil::gui {

/// As 记账凭证, by their seqs.
void printVouchers(Desk& desk, const std::vector<std::string>& seqs);
/// With no month, it offers the last that has ended.
void printMonthsVouchers(Desk& desk, std::optional<Month> month = {});
/// With no merchant, it offers to print everyone's.
void printStatements(Desk& desk, const std::string& merchant = {}, std::optional<Month> month = {});
void printConfirmations(Desk& desk, const std::string& merchant = {}, std::optional<Month> month = {});

/// For a list whose rows have a `seq`.
ListAction printVouchersAction(Desk& desk);
/// For a report that has a paper of its own. `filter` gives the list's.
ListAction printReportAction(Desk& desk, std::string report, std::function<Parameters()> filter);

} // namespace counterfoil::gui
