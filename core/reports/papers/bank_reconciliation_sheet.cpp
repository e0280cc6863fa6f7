#include "core/reports/papers/bank_reconciliation_sheet.h"

#include "core/reports/bank_reconciliation.h"
#include "core/store/ledger/names.h"
#include "core/store/payouts/bank_details.h"
#include "core/values/vocabulary.h"

namespace counterfoil::papers {
namespace {

using reports::ReconciliationHeading;

Message captionOfHeading(const ReconciliationHeading& heading) {
    return Message::word(Word(heading.item, vocabulary::wordIn(Language::English, heading.item)));
}

/// The two adjusted balances share the last line, however many headings each side has.
layout::Block sidesOf(const reports::BankReconciliation& whole, const Stationery& stationery) {
    const Message amount = Message::of("Amount");
    layout::Block table{
        .widths = {32, 18, 32, 18},
        .header = {stationery.headings({Message::of("The book"), amount, Message::of("The bank"), amount})},
        .ruled = true};
    const std::size_t count = std::max(whole.book.size(), whole.bank.size());
    table.lines.resize(count);
    for (std::size_t at = 0; at < count; ++at) {
        layout::Line& line = table.lines[at];
        line.shaded = at + 1 == count;
        for (const auto* side : {&whole.book, &whole.bank}) {
            if (side->empty() || (!line.shaded && at + 1 >= side->size())) {
                line.boxes.resize(line.boxes.size() + 2);
                continue;
            }
            const ReconciliationHeading& heading = line.shaded ? side->back() : side->at(at);
            line.boxes.push_back(stationery.box(captionOfHeading(heading)));
            line.boxes.push_back(layout::figure({heading.amount, whole.account.currency}));
        }
    }
    return table;
}

layout::Block partsUnder(const ReconciliationHeading& heading, Currency currency, const Stationery& stationery) {
    constexpr int columns = 4;
    layout::Block table{.widths = {13, 27, 42, 18},
                        .header = {{{stationery.box(captionOfHeading(heading), layout::Align::Left, columns)}, true},
                                   stationery.headings({Message::of("Date"), Message::of("Reference"),
                                                        Message::of("Memo"), Message::of("Amount")})},
                        .ruled = true,
                        .points = 8,
                        .spaceAbove = 10};
    table.lines.reserve(heading.parts.size());
    for (const ReconciliationHeading::Part& part : heading.parts) {
        table.lines.push_back({{{part.date ? formatDate(*part.date) : ""},
                                {part.reference},
                                stationery.box(part.memo),
                                layout::figure({part.amount, currency})}});
    }
    return table;
}

} // namespace

layout::Paper bankReconciliationSheet(store::Snapshot& snapshot, const Filter& filter, Language language) {
    const Stationery stationery(snapshot, language);
    const reports::BankReconciliation whole = reports::bankReconciliationOf(snapshot, filter);
    const Nameable account = Nameable::account({}, whole.account.key.name);
    std::string name = store::namesOf(snapshot.db, {account}).nameOrCode(account, language);
    if (const auto details = store::findBankDetails(snapshot.db, whole.account.key)) {
        name += ' ' + details->masked;
    }
    layout::Paper paper = stationery.sheet(layout::Sheet::Portrait, Message::of("Bank reconciliation"));
    paper.head.push_back(stationery.caption(stationery.day(whole.day), stationery.unit(whole.account.currency)));
    paper.head.push_back({.lines = {{{stationery.box(Message::of("Bank account: %1", name))}}}});
    paper.body.push_back(sidesOf(whole, stationery));
    std::vector<layout::Block> details;
    for (const auto* side : {&whole.book, &whole.bank}) {
        for (const ReconciliationHeading& heading : *side) {
            if (!heading.note.empty()) {
                paper.body.push_back(stationery.paragraph(heading.note));
            }
            if (!heading.parts.empty()) {
                details.push_back(partsUnder(heading, whole.account.currency, stationery));
            }
        }
    }
    std::ranges::move(details, std::back_inserter(paper.body));
    paper.foot.push_back(stationery.signatures());
    return paper;
}

} // namespace counterfoil::papers
