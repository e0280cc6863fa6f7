#pragma once

#include "core/audit/tally.h"
#include "core/store/engine/address.h"

#include <atomic>
#include <future>
#include <vector>

namespace counterfoil::audit {

/// Finds the rows of the derived tables, on a connection and a thread of its own. Those tables only grow, so a later
/// snapshot shows an earlier one once the rows of the vouchers between them are left out.
class DerivedScan {
public:
    /// One tally for each table. `last` is the last voucher of the snapshot that is being checked.
    DerivedScan(const store::Address& address, Seq last, std::vector<Tally> tallies);
    ~DerivedScan() { abandoned_ = true; }

    std::vector<Tally> finish() { return scanning_.get(); }

private:
    std::atomic<bool> abandoned_ = false;
    std::future<std::vector<Tally>> scanning_;
};

} // namespace counterfoil::audit
