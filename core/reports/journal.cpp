#include "core/reports/report.h"
#include "core/rules/kinds.h"
#include "core/store/merchants.h"
#include "core/store/vouchers.h"

#include <algorithm>

namespace counterfoil::reports {
namespace {

constexpr std::size_t largePageBytes = 8 * 1024 * 1024;

/// Braces would make each cell twice, which shows in the longest of the reports.
template <class... Cells>
Row rowOf(const Cells&... cells) {
    Row row;
    row.reserve(sizeof...(cells));
    (row.emplace_back(cells), ...);
    return row;
}

std::vector<Row> entriesOf(const std::vector<Voucher>& vouchers) {
    std::vector<Row> rows;
    for (const Voucher& voucher : vouchers) {
        const std::string number = voucher.number();
        for (const Line& line : decodePosting(voucher.posting).lines) {
            const Amount debit(std::max(-line.change, Money()), voucher.currency);
            const Amount credit(std::max(line.change, Money()), voucher.currency);
            rows.push_back(rowOf(voucher.seq.value, voucher.date, number, voucher.merchantCode.value,
                                 voucher.key.name.value, voucher.kind, line.name.value,
                                 line.ofPlatform ? "platform" : "merchant", std::string(voucher.currency.code()), debit,
                                 credit, voucher.memo, voucher.postedAt));
        }
    }
    return rows;
}

/// Roughly, and without decoding it: each line is an array of the posting, and its row repeats the memo.
std::size_t rowBytesOf(const Voucher& voucher) {
    constexpr std::size_t besideMemo = 256;
    return static_cast<std::size_t>(std::ranges::count(voucher.posting, '[')) * (besideMemo + voucher.memo.size());
}

void endOnceLarge(store::Page<Voucher>& page) {
    std::size_t bytes = 0;
    const auto last = std::ranges::find_if(
        page.rows, [&](const Voucher& voucher) { return (bytes += rowBytesOf(voucher)) >= largePageBytes; });
    if (page.rows.end() - last > 1) {
        page.next = std::to_string(last->seq.value);
        page.rows.erase(last + 1, page.rows.end());
    }
}

/// A page holds whole vouchers, so its limit counts vouchers and not rows.
Fetched journalPage(store::Snapshot& snapshot, const Filter& filter) {
    auto page = store::listVouchers(snapshot.db, store::merchantIn(snapshot.db, filter), filter, store::Raw::Without);
    endOnceLarge(page);
    return {std::move(page.next), [vouchers = std::move(page.rows)] { return entriesOf(vouchers); }};
}

} // namespace

const Report journalReport{
    "journal",
    "Journal",
    {"from", "to", "merchant", "kind", "account", "order_no", "ref", "min_amount", "max_amount", "descending"},
    {{"seq", ColumnType::Integer, true},
     {"date", ColumnType::Date},
     {"voucher_no", ColumnType::Id},
     {"merchant", ColumnType::Id},
     {"order_no", ColumnType::Id},
     {"kind", ColumnType::Word},
     {"account", ColumnType::Id},
     {"owner", ColumnType::Word},
     {"currency", ColumnType::Id},
     {.name = "debit", .type = ColumnType::Amount, .totalled = true},
     {.name = "credit", .type = ColumnType::Amount, .totalled = true},
     {"memo", ColumnType::Text},
     {"posted_at", ColumnType::Instant}},
    journalPage,
    {},
    rules::kindNames()};

} // namespace counterfoil::reports
