#pragma once

#include "core/store/engine/page.h"

namespace counterfoil::store {

enum class VoucherOrder { Seq, Date, Amount, OrderNo };

/// The stretch of an index that holds all the vouchers which meet one criterion.
struct IndexRange {
    /// Named w, with a column `seq`.
    Sql table;
    Sql range;
    /// The orders in which it gives them.
    std::vector<VoucherOrder> orders;
    /// Its first column, if that has only a few values here. A walk by seq can then skip what lies outside them all.
    std::optional<SqlText> fewValuesOf;
};

struct VoucherQuery {
    /// All that a voucher v must meet.
    Sql condition{"TRUE"};
    std::vector<IndexRange> ranges;
    /// Vouchers that may meet the condition though they lie outside a range.
    std::vector<Seq> strays;
    VoucherOrder order = VoucherOrder::Seq;
};

/// One page, for a bounded amount of work. Uses the filter's direction, cursor and limit.
Page<Seq> walkVouchers(Connection& db, const VoucherQuery& query, const Filter& filter);

} // namespace counterfoil::store
