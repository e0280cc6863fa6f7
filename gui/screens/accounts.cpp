#include "gui/screens/common.h"
#include "gui/screens/naming.h"
#include "gui/screens/pages.h"
#include "gui/widgets/forms/batch_form.h"

namespace counterfoil::gui {
namespace {

/// The API takes "unlimited" in place of a number.
std::function<Call(QJsonObject)> postingTerms(const std::string& path, const Parameters& account) {
    return [=](QJsonObject values) {
        if (memberAt(values, "/unlimited") == true) {
            values["overdraft"] = "unlimited";
        }
        values.remove("unlimited");
        for (const auto& [name, value] : account) {
            values[qtext(name)] = qtext(value);
        }
        return posting(path, values);
    };
}

Field unlimitedField(bool checked) {
    auto* box = new CheckInput(Tr::tr("No limit on the overdraft"));
    box->setChecked(checked);
    return {"unlimited", {}, box};
}

void openNewAccount(Desk& desk, bool ofPlatform) {
    LineInput* currency = currencyInput(desk.session().currency);
    std::vector<Field> fields{field("account", nameInput()), nameField("title"), field("currency", currency)};
    if (ofPlatform) {
        fields.push_back(field("type", new ChoiceInput({"asset", "liability", "equity", "income", "expense"})));
        fields.push_back(field("gl_code", nameInput(), optional));
    } else {
        fields.insert(fields.begin(), field("merchant", new MerchantInput(desk)));
        fields.push_back(field("overdraft", amountInput([currency] { return currencyTypedIn(*currency); }), optional));
        fields.push_back(unlimitedField(false));
    }
    Form::open(desk, {.title = ofPlatform ? Tr::tr("New platform account") : Tr::tr("New merchant account"),
                      .fields = std::move(fields),
                      .submit = Tr::tr("Open the account"),
                      .call = postingTerms("/accounts", {}),
                      .done = reporting(desk, Tr::tr("The account is open."))});
}

std::vector<Field> overdraftFields(const Record& account, bool unlimited) {
    const auto* limit = std::get_if<Amount>(&account.cell("overdraft"));
    LineInput* overdraft =
        amountInput([currency = Currency::parse(account.key("currency")).value()] { return currency; });
    overdraft->setValue(qint64{limit != nullptr ? Money::checked(limit->minor).minor() : 0});
    return {field("overdraft", overdraft), unlimitedField(unlimited)};
}

ListAction overdraftAction(Desk& desk) {
    const QString verb = Tr::tr("Set the overdraft");
    const QString intro = Tr::tr("How far below zero the account may go. An overdraft can never be paid out.");
    const std::vector<std::string> about{"merchant", "account", "balance"};
    const auto call = [](const Record& account, QJsonObject values) {
        return postingTerms("/accounts/terms", criteriaOf(account, {"merchant", "account"}))(std::move(values));
    };
    const auto onRow = [&desk, verb, intro, about, call](const Record& account) {
        Form::open(desk, {.title = verb,
                          .intro = intro,
                          .facts = factsOf(account, about, desk.session()),
                          .fields = overdraftFields(account, !account.has("overdraft")),
                          .submit = verb,
                          .call = std::bind_front(call, account),
                          .done = reporting(desk, Tr::tr("Saved."))});
    };
    const auto onRows = [&desk, verb, intro, about, call](const std::vector<Record>& accounts) {
        BatchForm::open(desk, {verb, intro, accounts, about, overdraftFields(commonTo(accounts), false), call});
    };
    return {.text = verb + "…",
            .need = Need::Administer,
            .onRow = onRow,
            .applies = [](const Record& row) { return row.has("merchant"); },
            .onRows = onRows,
            .alikeIn = "currency"};
}

Page* withStatements(Desk& desk, ListSpec accounts) {
    ListSpec statement{.report = "account-statement",
                       .criteria = {by::from(), by::to()},
                       .columns = {"date", "order_no", "kind", "debit", "credit", "balance", "summary", "memo"},
                       .newestBy = "date",
                       .whenEmpty = Tr::tr("Nothing has been posted to this account yet."),
                       .open = openVoucher(desk)};
    return new ListWithDetail(
        desk, std::move(accounts),
        new ListsDetail(desk, {"merchant", "account"}, {{wordFor("account-statement"), statement}}));
}

} // namespace

Page* accountsPage(Desk& desk) {
    std::vector<ListAction> actions = freezingActions(desk);
    actions.push_back(
        {Tr::tr("New merchant account") + "…", Need::Administer, [&desk] { openNewAccount(desk, false); }});
    actions.push_back(overdraftAction(desk));
    actions.push_back(namingAction(desk, Tr::tr("Set the name"), "account"));
    return withStatements(desk, {.report = "accounts",
                                 .criteria = {by::search(Tr::tr("Account starts with")), by::merchant()},
                                 .columns = {"merchant", "account", "type", "currency", "balance", "held", "available",
                                             "overdraft", "state"},
                                 .actions = std::move(actions)});
}

Page* platformAccountsPage(Desk& desk) {
    const RowForm setCode{
        .verb = Tr::tr("Set the ledger code"),
        .need = Need::Administer,
        .intro = Tr::tr("The account in the general ledger that this one's daily totals go to."),
        .about = {"account", "type"},
        .path = "/accounts/terms",
        .fields =
            [](const Record& row) { return std::vector{field("gl_code", nameInput()->with(row.text("gl_code")))}; },
        .fixed = [](const Record& row) { return QJsonObject{{"account", row.text("account")}}; },
        .done = Tr::tr("Saved.")};
    return withStatements(desk, {.report = "accounts",
                                 .variant = "-of-platform",
                                 .columns = {"account", "type", "currency", "balance", "gl_code"},
                                 .fixed = {{"merchant", ""}},
                                 .actions = {{Tr::tr("New platform account") + "…", Need::Administer,
                                              [&desk] { openNewAccount(desk, true); }},
                                             actionFor(desk, setCode),
                                             namingAction(desk, Tr::tr("Set the name"), "account"),
                                             namingAction(desk, Tr::tr("Name the ledger code"), "gl_code")}});
}

} // namespace counterfoil::gui
