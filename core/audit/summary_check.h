#pragma once

#include "core/audit/tally.h"
#include "core/store/ledger/summaries.h"

namespace counterfoil::audit {

/// Holds the stored day summaries against the vouchers that they were made from.
class SummaryCheck {
public:
    explicit SummaryCheck(store::Connection& db) : db_(db), mark_(store::summarisedUpTo(db)) {}

    void add(const Voucher& voucher, const Posting& posting);
    /// Throws a Fault for the first voucher of the first day whose summary is wrong.
    void finish();

private:
    void count(const store::Summary& summary, int sign);

    store::Connection& db_;
    Seq mark_;
    Seq last_;
    store::Summary pending_;
    std::map<Date, Seq> firstOfDay_;
    Tally tally_{1};
};

} // namespace counterfoil::audit
