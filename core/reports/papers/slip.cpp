#include "core/reports/papers/slip.h"

#include "core/reports/papers/capitals.h"
#include "core/store/ledger/summaries.h"

#include <algorithm>
#include <span>

namespace counterfoil::papers {
namespace {

using layout::Align;

constexpr std::size_t linesOnSlip = 7;
const std::vector slipWidths{29, 37, 17, 17};

struct SlipPage {
    Currency currency;
    std::span<const Slip::Line> lines;
    /// The sums of the pages before, unless it is its currency's first.
    std::optional<store::Sides> brought;
    store::Sides carried;
    bool last = false;
};

std::vector<SlipPage> slipPagesOf(const Slip& slip) {
    std::vector<SlipPage> pages;
    for (const auto& [currency, lines] : slip.lines) {
        std::optional<store::Sides> brought;
        std::span rest(lines);
        do {
            const std::span own = rest.first(std::min(rest.size(), linesOnSlip - (brought ? 1 : 0)));
            rest = rest.subspan(own.size());
            store::Sides carried = brought.value_or(store::Sides());
            for (const Slip::Line& line : own) {
                carried.debit += std::max<WideSum>(-line.change, 0);
                carried.credit += std::max<WideSum>(line.change, 0);
            }
            pages.push_back({currency, own, std::exchange(brought, carried), carried, rest.empty()});
        } while (!rest.empty());
    }
    return pages;
}

layout::Line withSides(std::vector<layout::Box> words, const store::Sides& sides, Currency currency) {
    words.push_back(layout::figureUnlessZero({sides.debit, currency}));
    words.push_back(layout::figureUnlessZero({sides.credit, currency}));
    return {std::move(words)};
}

Message sumLabelOf(const SlipPage& page, Language language) {
    if (!page.last) {
        return Message::of("Carried forward");
    }
    const std::string code(page.currency.code());
    if (language != Language::Chinese) {
        return Message::of("Total (%1)", code);
    }
    const std::string unit = page.currency == Currency() ? "人民币" : code + ' ';
    return Message::verbatim("合计：" + unit + chineseCapitals({page.carried.debit, page.currency}));
}

std::vector<layout::Block> slipTableOf(const SlipPage& page, const Stationery& stationery) {
    layout::Block entries{.widths = slipWidths, .ruled = true, .lineHeight = 28};
    if (page.brought) {
        entries.lines.push_back(
            withSides({stationery.box(Message::of("Brought forward")), {}}, *page.brought, page.currency));
    }
    for (const auto& [summary, account, change] : page.lines) {
        entries.lines.push_back(withSides(
            {{summary}, {account}}, {std::max<WideSum>(-change, 0), std::max<WideSum>(change, 0)}, page.currency));
    }
    entries.lines.resize(linesOnSlip, withSides({{}, {}}, {}, page.currency));
    const layout::Line header = stationery.headings({Message::of("Summary"), Message::of("Ledger account"),
                                                     Message::of("Debit amount"), Message::of("Credit amount")});
    const layout::Line sums = withSides({stationery.box(sumLabelOf(page, stationery.language()), Align::Left, 2)},
                                        page.carried, page.currency);
    return {{.widths = slipWidths, .lines = {header}, .ruled = true, .lineHeight = 20},
            std::move(entries),
            {.widths = slipWidths, .lines = {sums}, .ruled = true, .lineHeight = 26}};
}

} // namespace

Message RunningNumber::label() const {
    const std::string digits = QString::asprintf("%04lld", static_cast<long long>(number)).toStdString();
    return Message::of("J-%1", item == 0 ? digits : digits + '-' + std::to_string(item));
}

void printSlip(const Slip& slip, const Stationery& stationery, const layout::PaperSink& sink) {
    const std::vector<SlipPage> pages = slipPagesOf(slip);
    for (std::size_t at = 0; at < pages.size(); ++at) {
        layout::Paper paper = stationery.sheet(layout::Sheet::Slip, Message::of("Accounting voucher"));
        const Message number = Message::of("No. %1 (%2/%3)", slip.number.label(), at + 1, pages.size());
        paper.head.push_back(stationery.caption(stationery.day(slip.date), number));
        paper.head.back().widths = {41, 18, 41};
        paper.head.back().lineHeight = 26;
        const Message beside = Message::list(
            {stationery.unit(pages[at].currency), Message::of("Attachments: %1", slip.attachments)}, "    ");
        paper.head.push_back({.widths = {66, 34},
                              .lines = {{{stationery.box(slip.source), stationery.box(beside, Align::Right)}}},
                              .points = 8,
                              .lineHeight = 20});
        paper.body = slipTableOf(pages[at], stationery);
        paper.foot.push_back(
            {.widths = {20, 16, 32, 32},
             .lines = {{{stationery.box(Message::of("Head of finance:")), stationery.box(Message::of("Cashier:")),
                         stationery.box(Message::of("Approved by: %1", slip.approver)),
                         stationery.box(Message::of("Made by: %1", slip.maker))}}},
             .lineHeight = 28});
        paper.provenance = slip.provenance.empty() ? paper.provenance : stationery.say(slip.provenance);
        paper.pageNumber.clear();
        paper.binding = stationery.say(Message::of("Bind here"));
        sink(paper);
    }
}

} // namespace counterfoil::papers
