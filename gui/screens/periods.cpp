#include "core/values/month.h"
#include "gui/screens/common.h"
#include "gui/screens/pages.h"
#include "gui/screens/printing.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QTabWidget>

namespace counterfoil::gui {
namespace {

struct OpenMatter {
    QString caption;
    QString figure;
    bool settled;
    Place place;
};

/// The spans of days past a limit that are of accounts, or else of items.
QJsonArray spansWith(const QJsonValue& period, std::string_view subject) {
    QJsonArray spans;
    for (const auto& span : listAt(period, "/days_past_limit")) {
        if (span.toObject().contains(qtext(subject))) {
            spans.push_back(span);
        }
    }
    return spans;
}

/// It opens the history of the first of them.
OpenMatter daysPastLimit(const QJsonValue& period, const std::string& end) {
    const QJsonArray spans = listAt(period, "/days_past_limit");
    OpenMatter matter{Tr::tr("Times past a limit"), showNumber(std::ssize(spans)), spans.empty(), {"reports"}};
    if (!spans.empty()) {
        const bool ofItem = spans.first().toObject().contains("sku");
        const std::string subject = ofItem ? "sku" : "account";
        matter.place = {"reports",
                        {{"report", ofItem ? "stock-movements" : "account-statement"},
                         {"merchant", textAt(spans.first(), "/merchant")},
                         {subject, textAt(spans.first(), '/' + subject)},
                         {"to", end}}};
    }
    return matter;
}

std::vector<OpenMatter> mattersOf(const QJsonValue& period, const Session& session) {
    const auto counted = [](const QString& caption, std::int64_t count, const Place& place) {
        return OpenMatter{caption, showNumber(count), count == 0, place};
    };
    const Amount suspense(numberAt(period, "/suspense"), session.currency);
    const QJsonArray banks = listAt(period, "/unreconciled_banks");
    // The figures are those at the month's end, and so must be the lists that they open.
    const std::string end = formatDate(lastDayOf(parseMonth(textAt(period, "/month")).value()));
    return {
        {Tr::tr("Money in suspense"),
         showMoney(suspense),
         suspense.minor == 0,
         {"reports", {{"report", "account-statement"}, {"account", "suspense"}, {"to", end}}}},
        counted(Tr::tr("Days not reconciled"), std::ssize(listAt(period, "/unreconciled_days")),
                {"bills", {{"to", end}}}),
        counted(Tr::tr("Open reconciliation differences"), numberAt(period, "/open_differences"),
                {"differences", {{"state", "open"}, {"to", end}}}),
        counted(Tr::tr("Bank accounts not reconciled"), std::ssize(banks),
                {"bank-reconciliation",
                 {{"account", banks.empty() ? "" : textAt(banks.first(), "/account")}, {"to", end}}}),
        counted(Tr::tr("Bills with fees to approve"), numberAt(period, "/bills_with_fees_waiting"),
                {"bills", {{"state", "pending"}, {"to", end}}}),
        counted(Tr::tr("Manual vouchers to approve"), numberAt(period, "/drafts"), {"drafts", {{"state", "pending"}}}),
        counted(Tr::tr("Accounts with no ledger code"), std::ssize(listAt(period, "/accounts_without_gl_code")),
                {"platform-accounts"}),
        daysPastLimit(period, end)};
}

Facts::List mattersAsFacts(const std::vector<OpenMatter>& matters) {
    Facts::List facts;
    for (const OpenMatter& matter : matters) {
        facts.emplace_back(matter.caption, matter.figure);
    }
    return facts;
}

void openClosing(Desk& desk, const QJsonValue& period) {
    QStringList months;
    for (const auto& month : listAt(period, "/months")) {
        months << qtextAt(month, "");
    }
    Facts::List facts = mattersAsFacts(mattersOf(period, desk.session()));
    facts.emplace(facts.begin(), Tr::tr("Months that will close"), months.join(", "));
    const auto call = [month = textAt(period, "/month")](const QJsonObject& values) {
        if (values.value("sure") != true) {
            throw BadInput(Tr::tr("Tick the box to go on."));
        }
        return posting(pathOf({"periods", month, "close"}));
    };
    Form::open(desk,
               {.title = Tr::tr("Close the month"),
                .intro = Tr::tr("Its balances and ledger vouchers are frozen, and nothing more can be posted into it."),
                .facts = facts,
                .fields = {{"sure", {}, new CheckInput(Tr::tr("I know that a closed month cannot be opened again"))}},
                .submit = Tr::tr("Send for approval"),
                .call = call});
}

/// A tab for each list of days that has any.
QWidget* listsOfDays(Desk& desk, const QJsonValue& period) {
    auto tabs = std::make_unique<QTabWidget>();
    const auto add = [&](const QString& name, const QString& title, const QJsonArray& rows,
                         std::vector<JsonColumn> columns) {
        if (!rows.empty()) {
            tabs->addTab(tableView(desk, name, tableOf(rows, std::move(columns), {})), title);
        }
    };
    const auto spanColumns = [](const JsonColumn& subject, const JsonColumn& figure) {
        return std::vector<JsonColumn>{{"merchant", ColumnType::Id, Shown::Merchant},
                                       subject,
                                       {"date", ColumnType::Date},
                                       {"last_date", ColumnType::Date},
                                       figure};
    };
    add("overdrawn", Tr::tr("Accounts past their limits"), spansWith(period, "account"),
        spanColumns({"account", ColumnType::Id, Shown::Account}, {"available", ColumnType::Amount, Shown::Balance}));
    add("oversold", Tr::tr("Stock below zero"), spansWith(period, "sku"),
        spanColumns({"sku"}, {"available", ColumnType::Integer}));
    add("unreconciled", Tr::tr("Days not reconciled"), listAt(period, "/unreconciled_days"),
        {{"channel"}, {"unreconciled_day", ColumnType::Date, Shown::Plain, "/date"}});
    add("banks", Tr::tr("Bank accounts not reconciled"), listAt(period, "/unreconciled_banks"),
        {{"account", ColumnType::Id, Shown::Account}, {"detail", ColumnType::Text}});
    return tabs->count() > 0 ? tabs.release() : new QWidget;
}

QWidget* layOutPeriod(Desk& desk, const QJsonValue& period) {
    const Month month = parseMonth(textAt(period, "/month")).value();
    auto* card = new DetailCard(qtextAt(period, "/month"));
    for (const char* report : {"trial-balance", "gl-vouchers"}) {
        const Place place{
            "reports",
            {{"report", report}, {"from", formatDate(firstDayOf(month))}, {"to", formatDate(lastDayOf(month))}}};
        card->addButton(wordFor(report), [&desk, place] { desk.go(place); });
    }
    card->addButton(Tr::tr("Print the month's vouchers…"), [&desk, month] { printMonthsVouchers(desk, month); });
    const std::vector<OpenMatter> matters = mattersOf(period, desk.session());
    std::vector<QPushButton*> links;
    for (const OpenMatter& matter : matters) {
        if (!matter.settled) {
            links.push_back(makeLink(matter.caption, [&desk, place = matter.place] { desk.go(place); }));
        }
    }
    if (textAt(period, "/state") == "closed") {
        card->say(Tr::tr("The month is closed."), Tone::Good);
    } else if (lastDayOf(month) >= desk.session().today) {
        card->say(Tr::tr("The month can be closed once it has ended."), Tone::Plain);
    } else {
        card->say(links.empty()
                      ? Tr::tr("Nothing is open. Two people can close the month.")
                      : Tr::tr("Some matters are still open. The month can be closed all the same, and they are "
                               "then recorded with the close."),
                  links.empty() ? Tone::Good : Tone::Warning);
        if (desk.session().may(Need::Prepare)) {
            card->addButton(Tr::tr("Close the month") + "…", [&desk, period] { openClosing(desk, period); })
                ->setProperty("primary", true);
        }
    }
    card->addLinks(links);
    card->fill(mattersAsFacts(matters), listsOfDays(desk, period));
    return card;
}

} // namespace

Page* periodsPage(Desk& desk) {
    const auto path = [](const Record& row) { return pathOf({"periods", row.key("month")}); };
    const auto copyCheckpoint = [&desk](const Record& row) {
        QGuiApplication::clipboard()->setText(qtext(row.key("seq") + ':' + row.key("hash")));
        desk.report(Tr::tr("Copied."));
    };
    const ListAction copy{
        .text = Tr::tr("Copy the checkpoint for the auditor"), .onRow = copyCheckpoint, .applies = inState({"closed"})};
    return new ListWithDetail(
        desk, {.report = "periods", .actions = {copy}, .open = openVoucher(desk), .startAt = inState({"open"})},
        new FetchedDetail(desk, path, layOutPeriod));
}

} // namespace counterfoil::gui
