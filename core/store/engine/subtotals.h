#pragma once

#include "core/store/engine/page.h"

#include <functional>

namespace counterfoil::store {

/// What some rows of a list come to in one currency.
struct Subtotal {
    Currency currency;
    std::int64_t rows = 0;
    std::vector<WideSum> sums;
};

/// For a query whose rows are a currency, a count and this many sums.
std::vector<Subtotal> subtotalsOf(Connection& db, const Sql& select, std::size_t sums);

/// Adds up a bounded stretch of a list that is numbered up to `last`, from the filter's cursor on.
/// `select` is given the stretch, as "BETWEEN 1 AND 9", and returns a query for subtotalsOf.
Page<Subtotal> subtotalsOfStretch(Connection& db, std::int64_t last, const Filter& filter, std::size_t sums,
                                  const std::function<Sql(const Sql& between)>& select);

} // namespace counterfoil::store
