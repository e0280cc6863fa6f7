#include "core/reports/papers/trial_balance_sheet.h"

#include "core/reports/balances.h"
#include "core/store/ledger/names.h"
#include "core/values/problem.h"

#include <algorithm>

namespace counterfoil::papers {
namespace {

using layout::Align;
using reports::BalanceLevel;
using reports::BalanceLine;

constexpr std::size_t mostBalanceLines = 100'000;

std::vector<BalanceLine> allBalanceLines(store::Snapshot& snapshot, Filter filter) {
    filter.view = filter.view.value_or(std::string(reports::groupedView));
    std::vector<BalanceLine> lines;
    store::forEachPage(
        filter, [&](const Filter& page) { return reports::balanceLinesOf(snapshot, page); },
        [&](std::vector<BalanceLine>& page) {
            std::ranges::move(page, std::back_inserter(lines));
            if (lines.size() > mostBalanceLines) {
                throw Failure(Code::TooLarge,
                              Message::of("A trial balance on paper holds %1 accounts at most; narrow it, or export it "
                                          "as CSV.",
                                          mostBalanceLines));
            }
        });
    return reports::groupedByCode(snapshot.db, std::move(lines));
}

std::vector<layout::Line> balanceHeader(const Stationery& stationery) {
    layout::Line upper = stationery.headings({Message::of("Account code"), Message::of("Account name")});
    layout::Line lower{{{.lines = 0}, {.lines = 0}}, true};
    for (layout::Box& box : upper.boxes) {
        box.lines = 2;
    }
    for (const Message& pair : {Message::of("Opening balance"), Message::of("This period"), Message::of("Year to date"),
                                Message::of("Closing balance")}) {
        upper.boxes.push_back(stationery.box(pair, Align::Centre, 2));
        lower.boxes.push_back(stationery.box(Message::of("Debit"), Align::Centre));
        lower.boxes.push_back(stationery.box(Message::of("Credit"), Align::Centre));
    }
    return {upper, lower};
}

layout::Line sheetLineOf(const BalanceLine& line, const Stationery& stationery) {
    const bool isSum = line.level == BalanceLevel::Subtotal || line.level == BalanceLevel::Total;
    const std::string name = stationery.say(line.title);
    layout::Line shown{{{isSum ? line.ledgerCode : ""}, {isSum ? name : "    " + name}}, isSum};
    const auto box = line.level == BalanceLevel::Total ? layout::figure : layout::figureUnlessZero;
    for (const store::Sides& sides : {line.opening, line.period, line.year, line.closing}) {
        shown.boxes.push_back(box({sides.debit, line.currency}));
        shown.boxes.push_back(box({sides.credit, line.currency}));
    }
    return shown;
}

/// Its totals need not agree, so a part of the book says that it is one.
Message scopeOf(store::Connection& db, const Filter& filter, Language language) {
    std::vector<Message> limits;
    if (filter.merchant) {
        const Nameable merchant = Nameable::merchant(*filter.merchant);
        limits.push_back(Message::verbatim(store::namesOf(db, {merchant}).withCode(merchant, language)));
    } else if (filter.view == reports::merchantsView) {
        limits.push_back(Message::of("merchants' accounts"));
    }
    if (filter.account || filter.search) {
        limits.push_back(Message::verbatim(filter.account ? filter.account->value : *filter.search + "…"));
    }
    return limits.empty() ? Message() : Message::of("Part of the book only: %1", Message::list(std::move(limits)));
}

} // namespace

layout::Paper trialBalanceSheet(store::Snapshot& snapshot, const Filter& filter, Language language) {
    const Stationery stationery(snapshot, language);
    const std::vector<BalanceLine> lines = allBalanceLines(snapshot, filter);
    layout::Block table{.widths = {7, 26, 12, 12, 12, 12, 12, 12, 12, 12},
                        .header = balanceHeader(stationery),
                        .ruled = true,
                        .points = 8};
    const bool mixed = !lines.empty() && lines.front().currency != lines.back().currency;
    for (bool startsCurrency = mixed; const BalanceLine& line : lines) {
        if (std::exchange(startsCurrency, mixed && line.level == BalanceLevel::Total)) {
            table.lines.push_back({{stationery.box(stationery.unit(line.currency), Align::Left, 10)}});
        }
        table.lines.push_back(sheetLineOf(line, stationery));
    }
    const Message unit =
        mixed ? Message() : stationery.unit(lines.empty() ? snapshot.book.currency : lines.front().currency);
    layout::Paper paper = stationery.sheet(layout::Sheet::Landscape, Message::of("Trial balance"));
    paper.head.push_back(stationery.caption(stationery.period(filter), unit));
    if (const Message scope = scopeOf(snapshot.db, filter, language); !scope.empty()) {
        paper.head.push_back({.lines = {{{stationery.box(scope)}}}});
    }
    paper.body.push_back(std::move(table));
    paper.foot.push_back(stationery.signatures());
    return paper;
}

} // namespace counterfoil::papers
