#pragma once

#include "core/imports/tally.h"

namespace counterfoil::imports {

/// Sums up what importing a file would do, for the person who is to decide on it.
class Forecast {
public:
    void add(const std::vector<Entry>& entries, const Tally& tally);
    /// For an entry that was read, but not tried against the book.
    void addUntried(const Entry& entry);

    /// docs/imports.md describes it.
    json::object toJson() const;

private:
    /// By Fate, and then what was not tried.
    using ByFate = std::array<WideSum, 5>;

    void addPosting(const Voucher& voucher);
    void addValue(std::size_t fate, const Entry& entry, const Voucher* voucher);

    ByFate rows_{};
    std::map<Currency, ByFate> totals_;
    WideSum stockIn_ = 0;
    WideSum stockOut_ = 0;
    std::optional<std::pair<Date, Date>> dates_;
    json::array firstRows_;
};

} // namespace counterfoil::imports
