#pragma once

#include "core/store/engine/page.h"

#include <map>

namespace counterfoil::store {

/// A voucher is found if it meets any of these.
struct NotableSigns {
    std::vector<std::string_view> kinds;
    /// Those of these kinds that staff made.
    std::vector<std::string_view> kindsIfByStaff;
    /// Dated before the day on which it was posted, by a clock so far ahead of UTC.
    std::optional<std::chrono::milliseconds> backdatedAt;
    bool reversed = false;
    /// The least amount, by currency and kind.
    std::map<std::pair<Currency, std::string>, WideSum> large;
};

/// In the order of posting, within the filter's dates, of which it must have one. A page may be short or empty.
Page<Seq> findNotableVouchers(Connection& db, const NotableSigns& signs, std::optional<MerchantId> merchant,
                              const Filter& filter);

} // namespace counterfoil::store
