#include "core/reports/papers/merchant_papers.h"

#include "core/reports/merchant_statement.h"
#include "core/reports/papers/capitals.h"
#include "core/reports/papers/share_lines.h"
#include "core/store/ledger/accounts.h"
#include "core/store/ledger/names.h"
#include "core/store/ledger/summaries.h"

namespace counterfoil::papers {
namespace {

using layout::Align;
using reports::StatementLine;

/// A merchant that has never traded has a line of zeros in the book's currency.
std::map<Currency, std::vector<StatementLine>> daysByCurrency(store::Snapshot& snapshot, const Merchant& merchant,
                                                              Date from, Date to) {
    std::map<Currency, std::vector<StatementLine>> days;
    for (const StatementLine& line : reports::statementLinesOf(snapshot, {merchant}, {.from = from, .to = to})) {
        days[line.currency].push_back(line);
    }
    if (days.empty()) {
        days[snapshot.book.currency].push_back({.date = from, .currency = snapshot.book.currency});
    }
    return days;
}

StatementLine sumOfDays(const std::vector<StatementLine>& days) {
    StatementLine sum{.currency = days.front().currency, .opening = days.front().opening};
    for (const StatementLine& day : days) {
        sum.payments += day.payments;
        sum.refunds += day.refunds;
        sum.fees += day.fees;
        sum.payouts += day.payouts;
        sum.other += day.other;
    }
    return sum;
}

/// What leaves the balance is shown as a positive figure, under a heading that says so.
layout::Line withFigures(layout::Box first, const StatementLine& line, layout::Box (*box)(const Amount&)) {
    layout::Line shown{{std::move(first), layout::figure({line.opening, line.currency})}};
    for (const WideSum change : {line.payments, -line.refunds, -line.fees, -line.payouts, line.other}) {
        shown.boxes.push_back(box({change, line.currency}));
    }
    shown.boxes.push_back(layout::figure({line.closing(), line.currency}));
    return shown;
}

layout::Block statementTable(const std::vector<StatementLine>& days, const Stationery& stationery) {
    layout::Block table{.widths = {12, 14, 14, 12, 11, 13, 12, 14},
                        .header = {stationery.headings({Message::of("Date"), Message::of("Opening balance"),
                                                        Message::of("Plus payments"), Message::of("Less refunds"),
                                                        Message::of("Less fees"), Message::of("Less payouts"),
                                                        Message::of("Other changes"), Message::of("Closing balance")})},
                        .ruled = true,
                        .points = 8};
    for (const StatementLine& day : days) {
        if (day.vouchers > 0) {
            table.lines.push_back(withFigures({formatDate(day.date), Align::Centre}, day, layout::figureUnlessZero));
        }
    }
    table.lines.push_back(
        withFigures(stationery.box(Message::of("Total"), Align::Centre), sumOfDays(days), layout::figure));
    table.lines.back().shaded = true;
    return table;
}

std::string addresseeOf(store::Connection& db, const Merchant& merchant, Language language) {
    const Nameable thing = Nameable::merchant(merchant.code);
    return store::namesOf(db, {thing}).withCode(thing, language);
}

/// Payouts leave the balance when they are asked for, so a merchant's own books are higher by these.
std::map<Currency, WideSum> payoutsUnderWay(store::Snapshot& snapshot, const Merchant& merchant, Date day) {
    const AccountId payable = store::requireAccount(snapshot.db, platformAccount("payouts_payable")).id;
    std::map<Currency, WideSum> sums;
    for (const auto& [key, flow] :
         store::flowsOf(snapshot, store::FlowDetail::Book, {.to = day}, std::array{merchant.id})) {
        sums[key.currency] += key.account == payable ? flow.net() : 0;
    }
    return sums;
}

layout::Block balancesToConfirm(store::Snapshot& snapshot, const Merchant& merchant, Date day,
                                const Stationery& stationery) {
    layout::Block table{.widths = {30, 10, 20, 20},
                        .header = {stationery.headings({Message::of("Matter"), Message::of("Currency"),
                                                        Message::of("We owe you"), Message::of("You owe us")})},
                        .ruled = true,
                        .points = 10,
                        .lineHeight = 24,
                        .spaceAbove = 6};
    auto underWay = payoutsUnderWay(snapshot, merchant, day);
    for (const auto& [unit, days] : daysByCurrency(snapshot, merchant, day, day)) {
        const auto add = [&table, &stationery, currency = unit](const Message& matter, WideSum owed) {
            table.lines.push_back({{stationery.box(matter),
                                    {std::string(currency.code()), Align::Centre},
                                    owed >= 0 ? layout::figure({owed, currency}) : layout::Box(),
                                    owed < 0 ? layout::figure({-owed, currency}) : layout::Box()}});
        };
        const WideSum balance = days.back().closing();
        const WideSum total = balance + underWay[unit];
        add(Message::of("Balance of your accounts"), balance);
        if (total != balance) {
            add(Message::of("Payouts asked for and not yet paid"), total - balance);
            add(Message::of("Total"), total);
        }
        if (stationery.language() == Language::Chinese && unit == Currency()) {
            table.lines.push_back(
                {{{.text = "大写：人民币" + chineseCapitals({total < 0 ? -total : total, unit}), .columns = 4}}});
        }
    }
    return table;
}

layout::Block replySlip(const Stationery& stationery) {
    const std::string signing = stationery.say(Message::of("(Seal)\nSigned by:\nDate:"));
    return {.widths = {1, 1},
            .lines = {{{{stationery.say(Message::of("1. The above is correct.")) + "\n\n\n\n\n\n" + signing},
                        {stationery.say(Message::of("2. The above is not correct. It differs as follows:")) +
                         "\n\n\n\n\n\n" + signing}}}},
            .ruled = true,
            .points = 10};
}

} // namespace

layout::Paper merchantStatement(store::Snapshot& snapshot, const Merchant& merchant, Date from, Date to,
                                Language language) {
    const Stationery stationery(snapshot, language);
    layout::Paper paper = stationery.sheet(layout::Sheet::Portrait, Message::of("Merchant statement"));
    paper.head.push_back({.lines = {{{{stationery.company(), Align::Centre}}}}, .points = 10});
    paper.head.push_back(
        {.widths = {11, 9},
         .lines = {{{stationery.box(Message::of("Merchant: %1", addresseeOf(snapshot.db, merchant, language))),
                     stationery.box(stationery.period({.from = from, .to = to}), Align::Right)}}},
         .spaceAbove = 6});
    for (const auto& [currency, days] : daysByCurrency(snapshot, merchant, from, to)) {
        layout::Block table = statementTable(days, stationery);
        table.header.insert(table.header.begin(), {{stationery.box(stationery.unit(currency), Align::Left, 8)}});
        table.spaceAbove = paper.body.empty() ? 0 : 12;
        paper.body.push_back(std::move(table));
        std::ranges::move(sharesAndHolds(snapshot.db, merchant.id, {.from = from, .to = to}, days, stationery),
                          std::back_inserter(paper.body));
    }
    paper.body.push_back(stationery.paragraph(
        Message::of("A positive balance is what we owe you. Payments are shown before fees, and fees less those given "
                    "back with refunds. Refunds include chargebacks. A payout counts on the day that it was asked "
                    "for. If anything differs from your records, please tell us."),
        8));
    paper.body.back().points = 8;
    paper.body.push_back({.widths = {1, 1},
                          .lines = {{{stationery.box(Message::of("Prepared by:")),
                                      stationery.box(Message::of("Confirmed by the merchant (seal):"))}}},
                          .spaceAbove = 14});
    return paper;
}

layout::Paper confirmationLetter(store::Snapshot& snapshot, const Merchant& merchant, Date day, Language language) {
    const Stationery stationery(snapshot, language);
    const std::string addressee = addresseeOf(snapshot.db, merchant, language);
    const Message reference =
        Message::of("Reference: %1-%2", toQDate(day).toString("yyyyMMdd").toStdString(), merchant.code.value);
    layout::Paper paper = stationery.sheet(layout::Sheet::Portrait, Message::of("Confirmation of balance"));
    paper.head.push_back({.lines = {{{stationery.box(reference, Align::Right)}}}});
    paper.body = {
        stationery.paragraph(Message::of("To %1:", addressee), 8),
        stationery.paragraph(Message::of(
            "We are checking the amounts between us. The figures below are from our books. If they agree with yours, "
            "please sign and seal the first box of the reply. If they do not, please state the difference in the "
            "second.")),
        stationery.paragraph(Message::of("At the end of %1 they were:", stationery.day(day))),
        balancesToConfirm(snapshot, merchant, day, stationery),
        stationery.paragraph(Message::of("This letter is only for checking accounts, and is no demand for payment. "
                                         "Please reply even if the amount has been settled since."),
                             6),
        stationery.paragraph(Message::of("Please reply to:")),
        stationery.paragraph(Message::of("Contact and telephone:")),
        {.lines = {{{stationery.box(Message::of("%1 (seal)", stationery.company()), Align::Right)}},
                   {{stationery.box(stationery.day(snapshot.today()), Align::Right)}}},
         .points = 10,
         .spaceAbove = 24},
        {.lines = {{{stationery.box(Message::of("Reply"), Align::Centre)}}}, .points = 13, .spaceAbove = 36},
        stationery.paragraph(Message::of("From %1, on the balance at %2:", addressee, stationery.day(day))),
        replySlip(stationery)};
    return paper;
}

} // namespace counterfoil::papers
