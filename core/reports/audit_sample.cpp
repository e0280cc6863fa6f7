#include "core/reports/report.h"
#include "core/store/ledger/kept_messages.h"
#include "core/store/ledger/money_vouchers.h"
#include "core/store/ledger/vouchers.h"
#include "core/values/problem.h"

#include <algorithm>

namespace counterfoil::reports {
namespace {

constexpr std::int64_t usualSampleSize = 25;

/// One page, however large. docs/formats.md gives the method, which must never change.
store::Page<Row> auditSamplePage(store::Snapshot& snapshot, const Filter& filter) {
    const std::int64_t size = filter.size.value_or(usualSampleSize);
    if (size < 1 || size > maxPageRows) {
        throw Failure(Code::InvalidRequest, Message::of("A sample has from 1 to %1 vouchers.", maxPageRows));
    }
    if (filter.seed.value_or("").empty()) {
        throw Failure(Code::InvalidRequest,
                      Message::of("A sample needs a seed: any words or digits of the auditor's own choosing."));
    }
    const store::Sample sample = store::sampleMoneyVouchers(snapshot.db, filter, *filter.seed, size);
    std::vector<Seq> seqs;
    std::ranges::transform(sample.drawn, std::back_inserter(seqs), &store::Sample::Drawn::seq);
    const std::vector<Voucher> vouchers = store::findVouchers(snapshot.db, seqs, store::Raw::Without);
    const auto kept = store::KeptMessages::ofMemos(snapshot.db, vouchers);
    store::Page<Row> page;
    page.rows.reserve(vouchers.size());
    for (const auto& [seq, key] : sample.drawn) {
        const Voucher& voucher = *std::ranges::find(vouchers, seq, &Voucher::seq);
        page.rows.push_back({std::ssize(page.rows) + 1, seq.value, voucher.date, voucher.number(),
                             voucher.merchantCode.value, voucher.key.name.value, voucher.kind,
                             std::string(voucher.currency.code()), Amount(voucher.amount, voucher.currency),
                             cellOf(kept.memo(seq, voucher.memo)), sample.population, key});
    }
    return page;
}

} // namespace

extern const Report auditSampleReport{"audit-sample",
                                      "Audit sample",
                                      Permission::Read,
                                      {"from", "to", "seed", "sample_size"},
                                      {column::serial("draw"), column::identifying(column::serial("seq")),
                                       column::date("date"), column::id("voucher_no"), column::merchant("merchant"),
                                       column::voucherKey("order_no"), column::word("kind"), column::id("currency"),
                                       column::totalled(column::amount("amount")), column::text("memo"),
                                       column::integer("population"), column::id("draw_key")},
                                      auditSamplePage};

} // namespace counterfoil::reports
