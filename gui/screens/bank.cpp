#include "gui/screens/common.h"
#include "gui/screens/pages.h"
#include "gui/screens/printing.h"
#include "gui/screens/table_file.h"
#include "gui/widgets/forms/batch_form.h"
#include "gui/widgets/forms/task_dialog.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace counterfoil::gui {
namespace {

Criterion byBankAccount() {
    return {"account", titleOf("account"), [](Desk& desk, const auto& /*merchant*/) { return new AccountInput(desk); }};
}

Outcome outcomeOfStatement(Desk& desk, const QJsonValue& result) {
    using enum ColumnType;
    const std::int64_t proven = numberAt(result, "/proven");
    const std::int64_t left = numberAt(result, "/unmatched") - proven;
    desk.go({"bank-lines", left > 0 ? Parameters{{"state", "unmatched"}} : Parameters()});
    desk.report({});
    const bool warned = !memberAt(result, "/warning").isNull();
    const QString verdict = joinSentences(
        {left + proven == 0 ? Tr::tr("Every line is matched.") : QString(),
         proven > 0 ? Tr::tr("Lines that are booked once a second person approves proposal %1: %2.")
                          .arg(qtextAt(result, "/proposal_id"), showNumber(proven))
                    : QString(),
         left > 0 ? Tr::tr("Lines that need a look: %1. They are in the list.").arg(showNumber(left)) : QString(),
         warned ? worded(messageAt(result, "/warning")) : QString()});
    std::vector<JsonColumn> counts{{"lines", Integer}, {"added", Integer}, {"matched", Integer}};
    for (const char* rare : {"passed_over", "other_statements"}) {
        if (numberAt(result, std::string("/") + rare) > 0) {
            counts.push_back({rare, Integer});
        }
    }
    return {verdict, left > 0 || warned ? Tone::Warning : Tone::Good, factsOf(result, counts, desk.session())};
}

std::function<void(const QJsonValue&)> followingStatement(Desk& desk, const QString& title) {
    return following(desk, title, [&desk](const QJsonValue& result) { return outcomeOfStatement(desk, result); });
}

ListAction importStatementAction(Desk& desk) {
    const QString title = Tr::tr("Import a statement");
    const auto open = [&desk, title] {
        Input* account = (new AccountInput(desk))->with("bank");
        Form::open(desk,
                   {.title = title,
                    .intro = Tr::tr("camt.053, CSV or xlsx, as your bank gave it. Lines that an earlier statement "
                                    "had are not added again."),
                    .fields = aroundTableFile(
                        desk, {field("account", account)},
                        {[] { return "bank-statement"; }, account, "*.xml *.xlsx *.csv *.txt"},
                        {field("ignore_columns", textInput()->hinting(Tr::tr("Headers, with commas between them")),
                               optional)}),
                    .submit = Tr::tr("Import"),
                    .call = uploadTo("/bank-statements"),
                    .done = followingStatement(desk, title)});
    };
    return {title + "…", Need::Prepare, open};
}

const std::vector<std::string>& factsOfBankLine() {
    static const std::vector<std::string> columns{"date", "amount", "counterparty", "memo", "reference"};
    return columns;
}

bool isOpenLine(const Record& row) {
    return row.key("state") != "matched";
}

/// An account for the other side, which the user can change.
std::string likelyAccountOf(const Record& row) {
    static const QRegularExpression charge("手续费|服务费|管理费|工本费|charge|fee",
                                           QRegularExpression::CaseInsensitiveOption);
    if (row.key("taken_for") == "manual") {
        return row.key("subject").substr(row.key("subject").find('/') + 1);
    }
    return row.key("amount").starts_with('-') && row.text("memo").contains(charge) ? "bank_charges" : "suspense";
}

ListAction makeVoucherAction(Desk& desk) {
    const auto fields = [&desk](const Record& row) {
        const std::string subject = row.key("taken_for") == "manual" ? row.key("subject") : "";
        const std::size_t slash = subject.find('/');
        const Field owner = ownerField(desk, slash == std::string::npos ? "" : subject.substr(0, slash));
        auto* account = new AccountInput(desk, [owner] { return typedIn(*owner.input); });
        return std::vector<Field>{{"subject", Tr::tr("Other account"), account->with(qtext(likelyAccountOf(row)))},
                                  owner,
                                  field("memo", textInput()->hinting(Tr::tr("The line's own words")), optional)};
    };
    return actionFor(desk,
                     {.verb = Tr::tr("Make a voucher"),
                      .need = Need::Prepare,
                      .applies = isOpenLine,
                      .intro = Tr::tr("It takes the line's date and amount, and is posted and matched once a second "
                                      "person approves it."),
                      .about = factsOfBankLine(),
                      .path = "/bank-lines/{id}/book",
                      .fields = fields,
                      .fixed = [](const Record& /*row*/) { return QJsonObject{{"as", "manual"}}; }});
}

/// A voucher that the book has is matched at once. Anything else is to be booked, and so is proposed.
ListAction takeSuggestionAction(Desk& desk) {
    std::vector<std::string> about = factsOfBankLine();
    about.insert(about.end(), {"taken_for", "suggestion"});
    const QString verb = Tr::tr("Take the suggestion");
    const QString intro =
        Tr::tr("A voucher that the book has is matched now. One that is still to be posted waits for a second person.");
    const auto call = [](const Record& row, const QJsonObject& /*values*/) {
        if (row.key("taken_for") == "voucher") {
            return postTo(pathOf({"bank-lines", row.key("id"), "match"}))(
                {{"vouchers", QJsonArray{row.text("subject")}}});
        }
        const QStringList parts = row.text("subject").split('/');
        QJsonObject lead{{"as", row.text("taken_for")}, {"subject", parts.back()}};
        if (parts.size() > 1) {
            lead["merchant"] = parts.front();
        }
        return postTo(pathOf({"bank-lines", row.key("id"), "book"}))(lead);
    };
    return {.text = verb + "…",
            .need = Need::Prepare,
            .onRow =
                [=, &desk](const Record& row) {
                    Form::open(desk, {.title = verb,
                                      .intro = intro,
                                      .facts = factsOf(row, about, desk.session()),
                                      .submit = verb,
                                      .call = std::bind_front(call, row),
                                      .done = reporting(desk, Tr::tr("Matched."))});
                },
            .applies = [](const Record& row) { return isOpenLine(row) && row.has("taken_for"); },
            .onRows =
                [=, &desk](const std::vector<Record>& rows) {
                    BatchForm::open(desk, {verb, intro, rows, about, {}, call});
                }};
}

ListAction bookAsAction(Desk& desk) {
    const auto fields = [](const Record& row) {
        auto* kind = new ChoiceInput(row.key("amount").starts_with('-')
                                         ? std::vector<std::string>{"payout", "payout_run"}
                                         : std::vector<std::string>{"settlement", "payout_returned"});
        return std::vector<Field>{{"as", titleOf("taken_for"), kind},
                                  {"subject", Tr::tr("Which"),
                                   nameInput()->hinting(Tr::tr("The channel, the run's number or the payout's seq"))}};
    };
    return actionFor(desk,
                     {.verb = Tr::tr("Book as"),
                      .need = Need::Prepare,
                      .applies = isOpenLine,
                      .intro = Tr::tr("It takes the line's date and amount, and is posted and matched once a second "
                                      "person approves it."),
                      .about = factsOfBankLine(),
                      .path = "/bank-lines/{id}/book",
                      .fields = fields,
                      .oneAtATime = true});
}

ListAction matchByHandAction(Desk& desk) {
    const QString verb = Tr::tr("Match with vouchers");
    const auto open = [&desk, verb](const std::vector<Record>& rows) {
        QJsonArray others;
        Amount sum(0, std::get<Amount>(rows.front().cell("amount")).currency);
        for (const Record& row : rows) {
            others.push_back(qint64{row.integer("id")});
            sum.minor += std::get<Amount>(row.cell("amount")).minor;
        }
        const auto call = [others, id = rows.front().key("id")](const QJsonObject& values) {
            static const QRegularExpression between(R"([\s,，;；、]+)");
            const QStringList numbers = values.value("vouchers").toString().split(between, Qt::SkipEmptyParts);
            return postTo(pathOf({"bank-lines", id, "match"}))(
                {{"lines", others}, {"vouchers", QJsonArray::fromStringList(numbers)}});
        };
        Form::open(
            desk,
            {.title = verb,
             .intro = Tr::tr("The vouchers must move the bank account by the same sum; the bank reconciliation "
                             "lists those that are open. Lines that cancel each other need none."),
             .facts = rows.size() == 1 ? factsOf(rows.front(), factsOfBankLine(), desk.session())
                                       : Facts::List{{titleOf("lines"), showNumber(std::ssize(rows))},
                                                     {titleOf("amount"), showMoney(sum)}},
             .fields = {field("vouchers",
                              textInput()->takingLines()->hinting(Tr::tr("Their numbers, with commas between them")),
                              optional)},
             .submit = verb,
             .call = call,
             .done = reporting(desk, Tr::tr("Matched."))});
    };
    return {.text = verb + "…",
            .need = Need::Prepare,
            .onRow = [open](const Record& row) { open({row}); },
            .applies = isOpenLine,
            .onRows = open,
            .alikeIn = "account"};
}

ListAction rematchAction(Desk& desk) {
    const QString verb = Tr::tr("Match again");
    const auto open = [&desk, verb](const Record& row) {
        Form::open(desk, {.title = verb,
                          .intro = Tr::tr("Its open lines are held against the book as it is now."),
                          .facts = factsOf(row, {"account", "from", "to", "unmatched", "file_name"}, desk.session()),
                          .submit = verb,
                          .call = postTo(pathOf({"bank-statements", row.key("id"), "rematch"})),
                          .done = followingStatement(desk, verb)});
    };
    return {.text = verb + "…", .need = Need::Prepare, .onRow = open, .applies = [](const Record& row) {
                return row.integer("unmatched") > 0;
            }};
}

} // namespace

Page* bankLinesPage(Desk& desk) {
    const auto open = [&desk](const Record& row) {
        if (row.has("seq")) {
            desk.go(placeOfVoucher(row));
        }
    };
    return new ListPage(
        desk,
        {.report = "bank-lines",
         .criteria = {by::search(Tr::tr("Reference, name or memo")), byBankAccount(),
                      by::choice("state", {"unmatched", "proven", "matched"}), by::from(), by::to()},
         .columns = {"date", "amount", "state", "counterparty", "memo", "suggestion", "voucher_no", "reference"},
         .newestBy = "id",
         .whenEmpty = Tr::tr("No bank statement has been imported yet."),
         .actions = {importStatementAction(desk), takeSuggestionAction(desk), makeVoucherAction(desk),
                     bookAsAction(desk), matchByHandAction(desk),
                     actionFor(desk, {.verb = Tr::tr("Undo the match"),
                                      .need = Need::Prepare,
                                      .applies = inState({"matched"}),
                                      .intro = Tr::tr("Its vouchers stay in the book. Reverse one that is wrong."),
                                      .about = {"date", "amount", "counterparty", "voucher_no", "matched_by"},
                                      .path = "/bank-lines/{id}/unmatch",
                                      .done = Tr::tr("Saved.")})},
         .open = open});
}

Page* bankStatementsPage(Desk& desk) {
    return new ListPage(
        desk,
        {.report = "bank-statements",
         .criteria = {byBankAccount(), by::from(), by::to()},
         .columns = {"account", "from", "to", "opening", "closing", "lines", "unmatched", "gap", "imported_by",
                     "file_name"},
         .newestBy = "id",
         .whenEmpty = Tr::tr("No bank statement has been imported yet."),
         .actions = {importStatementAction(desk), rematchAction(desk),
                     actionFor(desk,
                               {.verb = Tr::tr("Withdraw the statement"),
                                .need = Need::Prepare,
                                .intro = Tr::tr("Once a second person approves, the lines that no other statement "
                                                "has are removed. Vouchers that were booked from them stay."),
                                .about = {"account", "from", "to", "lines", "matched", "file_name"},
                                .path = "/bank-statements/{id}/withdraw",
                                .fields = asking("note")})},
         .open = [&desk](const Record& row) { desk.go({"bank-lines", criteriaOf(row, {"account", "from", "to"})}); }});
}

Page* bankReconciliationPage(Desk& desk) {
    const auto list = std::make_shared<const ListPage*>();
    const auto open = [&desk](const Record& row) {
        if (row.has("seq")) {
            desk.go({"vouchers", {{"search", row.key("reference")}}});
        } else if (row.has("bank_line")) {
            desk.go(
                {"bank-lines", {{"account", row.key("account")}, {"from", row.key("date")}, {"to", row.key("date")}}});
        }
    };
    const auto dress = [list](ListPage& page) {
        *list = &page;
        page.table().rows().isSum = [](const Record& row) { return row.key("item") == "adjusted_balance"; };
    };
    return new ListPage(
        desk, {.report = "bank-reconciliation",
               .criteria = {byBankAccount(), by::to()},
               .columns = {"item", "amount", "item_amount", "date", "reference", "memo"},
               .actions = {printReportAction(desk, "bank-reconciliation", [list] { return (*list)->filter(); })},
               .open = open,
               .dress = dress});
}

} // namespace counterfoil::gui
