#pragma once

#include "core/audit/replay.h"
#include "core/model/period.h"

namespace counterfoil::audit {

/// Holds the figures that each closing voucher froze against the vouchers before it.
class LedgerCheck {
public:
    /// Throws a Fault for a closing voucher that states other figures.
    void add(const Voucher& voucher, const Posting& posting);

private:
    /// The sum for each day, account, currency and side, which is true for credits.
    using Lines = std::map<std::tuple<Date, std::string, Currency, bool>, WideSum>;

    /// A month's vouchers added up both ways, since only its closing voucher says which way it was frozen.
    struct OpenMonth {
        Lines net;
        Lines gross;
    };

    void close(const Voucher& closing, Month month);

    std::map<Month, OpenMonth> open_;
    std::map<std::pair<std::string, Currency>, WideSum> balances_;
};

} // namespace counterfoil::audit
