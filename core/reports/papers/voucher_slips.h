#pragma once

#include "core/reports/papers/stationery.h"
#include "core/values/month.h"

// Printing vouchers as 记账凭证. Each function returns how many it printed, and throws a Failure if that would be none
// or more than mostSlips.
namespace counterfoil::papers {

inline constexpr std::size_t mostSlips = 10'000;

/// In the order of their numbers. Those that move no money are left out.
std::int64_t printVouchers(store::Snapshot& snapshot, const std::vector<Seq>& vouchers, Language language,
                           const layout::PaperSink& sink);

/// Whether each day's summary is followed by the vouchers that it adds up.
enum class Itemised { No, Yes };

/// All that is bound for a month: staff's own vouchers, and a summary of each day's others.
std::int64_t printMonth(store::Snapshot& snapshot, Month month, Itemised itemised, Language language,
                        const layout::PaperSink& sink);

} // namespace counterfoil::papers
