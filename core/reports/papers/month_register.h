#pragma once

#include "core/model/kinds.h"
#include "core/model/voucher.h"
#include "core/reports/papers/slip.h"
#include "core/values/month.h"

namespace counterfoil::papers {

/// Staff's vouchers that are bound one by one. All others are summed up by day. Numbers that have been printed depend
/// on it, so a kind that a released book can hold must never join or leave it.
inline const std::vector<std::string_view> kindsBoundSingly{kinds::manual, kinds::correction, kinds::settlement,
                                                            kinds::channelFees, kinds::resolution};

/// Numbers a month's 记账凭证 in the order in which they were posted, a day's summary with its first voucher. The
/// journal only grows, so no number changes and none is missing, and nothing needs to be stored.
class MonthRegister {
public:
    struct Entry {
        /// Of the voucher, or of the first that the summary adds up.
        Seq seq;
        /// Only a summary has one.
        std::optional<Date> day;
    };

    MonthRegister(store::Connection& db, Month month);

    /// From number 1.
    const std::vector<Entry>& entries() const { return entries_; }
    /// For a voucher of the month that moves money. Those of one day must be asked for in the order of posting.
    RunningNumber numberOf(const Voucher& voucher);

private:
    store::Connection& db_;
    std::vector<Entry> entries_;
    /// For each day, the last voucher that was numbered, and its number.
    std::map<Date, std::pair<Seq, RunningNumber>> counted_;
};

} // namespace counterfoil::papers
