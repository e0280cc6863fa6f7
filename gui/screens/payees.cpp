#include "gui/screens/common.h"
#include "gui/screens/pages.h"
#include "gui/screens/payout_forms.h"
#include "gui/widgets/forms/pickers.h"

namespace counterfoil::gui {
namespace {

/// The desk never has a whole number, so it cannot offer the present one.
Field numberField(const std::string& name, const Record& row) {
    const bool known = row.has(name);
    return field(name,
                 textInput()->hinting(known ? Tr::tr("Leave empty to keep %1").arg(row.text(name))
                                            : Tr::tr("IBAN or account number")),
                 known ? optional : Field::Use::Required);
}

Field bankCodeField(const std::string& name, const Record& row) {
    return field(name, textInput()->hinting(Tr::tr("BIC or clearing number"))->with(row.text(name)));
}

std::vector<Field> scheduleFields(Desk& desk, const Record& row) {
    auto* period = new ChoiceInput({});
    for (const char* word : {"manual", "daily", "weekly", "monthly"}) {
        period->offering(wordFor(word, "settle"), word);
    }
    period->setValue(row.text("settle"));
    const auto amount = [&](const std::string& name) {
        const auto* present = std::get_if<Amount>(&row.cell(name));
        return field(name,
                     numberInput(desk.session().currency.decimals())
                         ->with(present != nullptr ? QJsonValue(static_cast<qint64>(present->minor)) : QJsonValue()),
                     optional);
    };
    return {field("settle", period), amount("minimum"), amount("keep")};
}

void openBankAccount(Desk& desk, const Record& row) {
    Form::open(desk, {.title = Tr::tr("Set bank details"),
                      .intro = Tr::tr("A run's file names the account that pays it."),
                      .fields = {field("account", (new AccountInput(desk))->with(row.text("account"))),
                                 numberField("bank_number", row), bankCodeField("bank_code", row)},
                      .submit = Tr::tr("Set bank details"),
                      .call =
                          [](QJsonObject values) {
                              const std::string account = values.take("account").toString().toStdString();
                              return posting(pathOf({"paying-accounts", account}), values);
                          },
                      .done = reporting(desk, Tr::tr("Saved."))});
}

} // namespace

Page* payeesPage(Desk& desk) {
    ListSpec list{
        .report = "payees",
        .criteria = {by::search(Tr::tr("Code starts with")), by::merchant()},
        .columns = {"merchant", "payee_name", "payee_account", "payee_bank", "changed_at", "settle", "minimum", "keep"},
        .whenEmpty = Tr::tr("There are no merchants yet.")};
    list.actions = {
        actionFor(desk, {.verb = Tr::tr("Set the payee"),
                         .need = Need::Prepare,
                         .intro = Tr::tr("New runs pay the merchant at this account. Confirm a change with the "
                                         "merchant, by a way that you already know."),
                         .about = {"merchant"},
                         .path = "/merchants/{merchant}/payee",
                         .fields =
                             [](const Record& row) {
                                 return std::vector{field("payee_name", textInput()->with(row.text("payee_name"))),
                                                    numberField("payee_account", row),
                                                    bankCodeField("payee_bank", row)};
                             },
                         .done = Tr::tr("Saved."),
                         .oneAtATime = true}),
        actionFor(desk, {.verb = Tr::tr("Set the schedule"),
                         .need = Need::Prepare,
                         .intro = Tr::tr("Once a period, the platform asks for a payout of all but the reserve, if "
                                         "that reaches the minimum."),
                         .about = {"merchant"},
                         .path = "/merchants/{merchant}/schedule",
                         .fields = [&desk](const Record& row) { return scheduleFields(desk, row); },
                         .done = Tr::tr("Saved.")}),
        actionFor(desk, {.verb = Tr::tr("Remove the payee"),
                         .need = Need::Approve,
                         .applies = [](const Record& row) { return row.has("payee_account"); },
                         .intro = Tr::tr("New runs leave the merchant out. A run that is approved keeps its payees."),
                         .about = {"merchant", "payee_name", "payee_account"},
                         .path = "/merchants/{merchant}/payee/remove",
                         .done = Tr::tr("Saved.")})};
    return new ListPage(desk, std::move(list));
}

Page* payingAccountsPage(Desk& desk) {
    return new ListPage(desk,
                        {.report = "paying-accounts",
                         .columns = {"account", "bank_number", "bank_code", "bank_balance", "in_runs", "sheet_columns"},
                         .actions = {{.text = Tr::tr("Set bank details") + "…",
                                      .need = Need::Prepare,
                                      .onRow = [&desk](const Record& row) { openBankAccount(desk, row); }},
                                     bankSheetAction(desk)}});
}

} // namespace counterfoil::gui
