#include "core/reports/papers/share_lines.h"

#include "core/reports/statement_lines.h"
#include "core/values/vocabulary.h"

namespace counterfoil::papers {
namespace {

/// Some 150 pages.
constexpr std::int64_t mostVouchersExplained = 10'000;

layout::Line withExplainedFigures(layout::Line line, const reports::ExplainedVoucher& sums, Currency currency,
                                  layout::Box (*box)(const Amount&)) {
    for (const WideSum sum : {sums.gross(), sums.shares, sums.fees, sums.change, sums.heldChange}) {
        line.boxes.push_back(box({sum, currency}));
    }
    return line;
}

std::string subjectOfLine(const reports::ExplainedVoucher& line, Language language) {
    if (!line.fromMerchant.value.empty()) {
        return line.fromMerchant.value + " / " + line.about.value;
    }
    return vocabulary::voucherKeyIn(language,
                                    line.about.value.empty() ? line.voucher.key.name.value : line.about.value);
}

layout::Block explainedTable(store::Connection& db, MerchantId merchant, const Filter& dates, Currency currency,
                             const Stationery& stationery) {
    layout::Block table{
        .widths = {12, 15, 20, 11, 11, 9, 11, 13},
        .header = {stationery.headings({Message::of("Date"), Message::of("Kind"), Message::of("Order no."),
                                        Message::of("Gross amount"), Message::of("Shares"), Message::of("Fees"),
                                        Message::of("Net change"), Message::of("Change in held")})},
        .ruled = true,
        .points = 8,
        .spaceAbove = 12};
    reports::ExplainedVoucher total;
    const auto list = [&](const Filter& page) { return reports::explainedVouchersOf(db, merchant, page); };
    store::forEachPage(dates, list, [&](const std::vector<reports::ExplainedVoucher>& lines) {
        for (const reports::ExplainedVoucher& line : lines) {
            if (line.voucher.currency != currency) {
                continue;
            }
            table.lines.push_back(withExplainedFigures({{{formatDate(line.voucher.date), layout::Align::Centre},
                                                         {stationery.word(line.voucher.kind)},
                                                         {subjectOfLine(line, stationery.language())}}},
                                                       line, currency, layout::figureUnlessZero));
            total.shares += line.shares;
            total.fees += line.fees;
            total.change += line.change;
            total.heldChange += line.heldChange;
        }
    });
    table.lines.push_back(withExplainedFigures({{stationery.box(Message::of("Total"), layout::Align::Centre, 3)}},
                                               total, currency, layout::figure));
    table.lines.back().shaded = true;
    return table;
}

} // namespace

std::vector<layout::Block> sharesAndHolds(store::Connection& db, MerchantId merchant, const Filter& dates,
                                          const std::vector<reports::StatementLine>& days,
                                          const Stationery& stationery) {
    const Currency currency = days.front().currency;
    std::int64_t vouchers = 0;
    WideSum shares = 0;
    WideSum returned = 0;
    bool hasShares = false;
    for (const reports::StatementLine& day : days) {
        vouchers += day.vouchers;
        shares += day.shares;
        returned += day.sharesReturned;
        hasShares = hasShares || day.shares != 0 || day.sharesReturned != 0;
    }
    std::vector<layout::Block> blocks;
    if (hasShares) {
        blocks.push_back(stationery.paragraph(
            Message::of("Payments include shares of %1, and refunds include shares returned of %2. A minus sign "
                        "marks what left your accounts.",
                        Amount(shares, currency), Amount(returned, currency))));
    }
    if (const WideSum held = days.back().held; held != 0) {
        blocks.push_back(stationery.paragraph(Message::of(
            "Of the closing balance, %1 is still held and cannot be paid out yet.", Amount(held, currency))));
    }
    if (hasShares && vouchers > mostVouchersExplained) {
        blocks.push_back(stationery.paragraph(
            Message::of("There are too many vouchers to list here. Ask us for a shorter period, or for a file.")));
    } else if (hasShares) {
        blocks.push_back(explainedTable(db, merchant, dates, currency, stationery));
    }
    return blocks;
}

} // namespace counterfoil::papers
