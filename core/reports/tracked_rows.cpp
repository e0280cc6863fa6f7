#include "core/reports/tracked_rows.h"

namespace counterfoil::reports {

std::vector<std::string_view> trackedCriteria() {
    return {"from",       "to",         "merchant",   "order_no", "state",   "search",
            "min_amount", "max_amount", "descending", "text",     "currency"};
}

std::vector<Column> trackedColumns(std::initializer_list<Column> more) {
    std::vector<Column> columns{column::sortable(column::identifying(column::serial("seq"))),
                                column::instant("posted_at"),
                                column::merchant("merchant"),
                                column::voucherKey("order_no"),
                                column::id("currency"),
                                column::totalled(column::amount("amount"))};
    columns.insert(columns.end(), more);
    columns.push_back(column::date("date"));
    return columns;
}

std::vector<Column> followedBy(std::vector<Column> columns, std::initializer_list<Column> more) {
    columns.insert(columns.end(), more);
    return columns;
}

Row trackedRow(const store::Tracked& tracked, std::initializer_list<Cell> more) {
    const Voucher& voucher = tracked.voucher;
    Row row{voucher.seq.value,
            voucher.postedAt,
            voucher.merchantCode.value,
            voucher.key.name.value,
            std::string(voucher.currency.code()),
            Amount(voucher.amount, voucher.currency)};
    row.insert(row.end(), more);
    row.emplace_back(voucher.date);
    return row;
}

} // namespace counterfoil::reports
