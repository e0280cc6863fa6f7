#include "core/reports/report.h"
#include "core/rules/kinds.h"
#include "core/store/merchants.h"
#include "core/store/voucher_search.h"

namespace counterfoil::reports {
namespace {

store::Page<Row> vouchersPage(store::Snapshot& snapshot, const Filter& filter) {
    auto found = store::searchVouchers(snapshot.db, store::merchantIn(snapshot.db, filter), filter);
    return rowsOf(std::move(found), [](const store::FoundVoucher& one) -> Row {
        const Voucher& voucher = one.voucher;
        return {voucher.seq.value,
                voucher.date,
                voucher.number(),
                voucher.merchantCode.value,
                voucher.key.name.value,
                voucher.kind,
                std::string(voucher.currency.code()),
                Amount(voucher.amount, voucher.currency),
                one.state,
                one.repeats,
                voucher.memo,
                voucher.postedAt};
    });
}

} // namespace

const Report vouchersReport{"vouchers",
                            "Vouchers",
                            {"search", "from", "to", "merchant", "kind", "account", "order_no", "ref", "min_amount",
                             "max_amount", "descending"},
                            {{"seq", ColumnType::Integer, true},
                             {"date", ColumnType::Date, true},
                             {"voucher_no", ColumnType::Id},
                             {"merchant", ColumnType::Id},
                             {"order_no", ColumnType::Id},
                             {"kind", ColumnType::Word},
                             {"currency", ColumnType::Id},
                             {"amount", ColumnType::Amount, true},
                             {"state", ColumnType::Word},
                             {"repeats", ColumnType::Integer},
                             {"memo", ColumnType::Text},
                             {"posted_at", ColumnType::Instant}},
                            vouchersPage,
                            {},
                            rules::kindNames()};

} // namespace counterfoil::reports
