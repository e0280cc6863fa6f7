#include "core/reports/report.h"
#include "core/rules/engine/kinds.h"
#include "core/store/ledger/kept_messages.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/summaries.h"
#include "core/store/ledger/vouchers.h"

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

std::vector<Row> entriesOf(const std::vector<Voucher>& vouchers, const store::KeptMessages& kept) {
    std::vector<Row> rows;
    for (const Voucher& voucher : vouchers) {
        const std::string number = voucher.number();
        const Cell memo = cellOf(kept.memo(voucher.seq, voucher.memo));
        for (const Line& line : decodePosting(voucher.posting).lines) {
            const Amount debit(std::max(-line.change, Money()), voucher.currency);
            const Amount credit(std::max(line.change, Money()), voucher.currency);
            rows.push_back(rowOf(voucher.seq.value, voucher.date, number, voucher.merchantCode.value,
                                 voucher.key.name.value, voucher.kind, line.name.value,
                                 line.ofPlatform ? "platform" : "merchant", std::string(voucher.currency.code()), debit,
                                 credit, memo, voucher.postedAt));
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
    auto kept = store::KeptMessages::ofMemos(snapshot.db, page.rows);
    return {std::move(page.next),
            [vouchers = std::move(page.rows), kept = std::move(kept)] { return entriesOf(vouchers, kept); }};
}

std::optional<store::Page<store::Subtotal>> journalTotals(store::Snapshot& snapshot, const Filter& filter) {
    Filter summarised{.from = filter.from, .to = filter.to, .merchant = filter.merchant, .limit = filter.limit};
    summarised.kind = filter.kind;
    summarised.currency = filter.currency;
    if (filter != summarised) {
        return std::nullopt;
    }
    return store::Page<store::Subtotal>{
        store::summarisedLines(snapshot, store::merchantIn(snapshot.db, filter), filter)};
}

} // namespace

extern const Report journalReport{
    "journal",
    "Journal",
    Permission::Read,
    {"from", "to", "merchant", "kind", "account", "order_no", "ref", "min_amount", "max_amount", "descending", "text",
     "currency"},
    {column::holding(EntryPart::Seq, column::sortable(column::identifying(column::serial("seq")))),
     column::holding(EntryPart::Date, column::date("date")),
     column::holding(EntryPart::VoucherNo, column::id("voucher_no")),
     column::holding(EntryPart::Merchant, column::merchant("merchant")),
     column::holding(EntryPart::OrderNo, column::voucherKey("order_no")),
     column::holding(EntryPart::Kind, column::word("kind")),
     column::holding(EntryPart::Account, column::identifying(column::account("account"))),
     column::holding(EntryPart::Owner, column::owner("owner")), column::id("currency"),
     column::holding(EntryPart::Debit, column::totalled(column::debit("debit"))),
     column::holding(EntryPart::Credit, column::totalled(column::credit("credit"))),
     column::holding(EntryPart::Memo, column::text("memo")), column::instant("posted_at")},
    journalPage,
    {},
    rules::kindNames(),
    Summaries::AsTheyAre,
    journalTotals};

} // namespace counterfoil::reports
