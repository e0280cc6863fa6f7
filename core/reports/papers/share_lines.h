#pragma once

#include "core/reports/merchant_statement.h"
#include "core/reports/papers/stationery.h"

namespace counterfoil::papers {

/// What follows the days of a statement if they have shares or end with money held: each voucher, and what is held.
/// `days` are of one merchant and currency.
std::vector<layout::Block> sharesAndHolds(store::Connection& db, MerchantId merchant, const Filter& dates,
                                          const std::vector<reports::StatementLine>& days,
                                          const Stationery& stationery);

} // namespace counterfoil::papers
