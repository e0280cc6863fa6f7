#include "gui/screens/trial_balance.h"

#include "gui/screens/common.h"
#include "gui/screens/printing.h"
#include "gui/widgets/lists/column_pairs.h"

namespace counterfoil::gui {
namespace {

/// A choice between what the list shows at first and one other way.
Criterion eitherWay(const std::string& parameter, const QString& usual, const QString& other,
                    const std::string& value) {
    return {parameter, titleOf(parameter), [=](Desk& /*desk*/, const auto& /*merchant*/) {
                return (new ChoiceInput({}, usual))->offering(other, value);
            }};
}

bool isMerchantsLine(const Record& row) {
    return row.key("level") == "merchants";
}

void dressTrialBalance(ListPage& page) {
    headInPairs(page.table(), {{Tr::tr("Opening balance"), "opening_debit", "opening_credit"},
                               {Tr::tr("This period"), "debit", "credit"},
                               {Tr::tr("Year to date"), "year_debit", "year_credit"},
                               {Tr::tr("Closing balance"), "closing_debit", "closing_credit"}});
    page.table().setAlternatingRowColors(false);
    page.table().rows().isSum = [](const Record& row) {
        return row.key("level") == "subtotal" || row.key("level") == "total";
    };
}

} // namespace

ListSpec trialBalanceList(Desk& desk, const std::function<Parameters()>& filter) {
    const auto open = [&desk, filter](const Record& row) {
        Parameters criteria = filter();
        if (isMerchantsLine(row)) {
            criteria.insert({{"report", "trial-balance"}, {"view", "merchants"}});
        } else if (row.has("account")) {
            std::erase_if(criteria, [](const auto& one) { return one.first != "from" && one.first != "to"; });
            criteria.merge(criteriaOf(row, {"merchant", "account"}));
            criteria["report"] = "account-statement";
        } else {
            return;
        }
        desk.go({"reports", criteria});
    };
    return {.report = "trial-balance",
            .criteria = {by::from(), by::to(), by::merchant(), by::account(),
                         eitherWay("view", Tr::tr("By ledger code"), Tr::tr("Merchants' accounts"), "merchants"),
                         eitherWay("empty_rows", Tr::tr("Hide empty rows"), Tr::tr("Show empty rows"), "show")},
            .columns = {"gl_code", "title", "opening_debit", "opening_credit", "debit", "credit", "year_debit",
                        "year_credit", "closing_debit", "closing_credit"},
            .defaults = {{"view", "grouped"}},
            .actions = {printReportAction(desk, "trial-balance", filter),
                        {.text = Tr::tr("Open merchants' accounts"), .onRow = open, .applies = isMerchantsLine}},
            .open = open,
            .dress = dressTrialBalance};
}

} // namespace counterfoil::gui
