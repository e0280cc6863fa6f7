#include "server/jobs/settlement_job.h"

#include "core/office/payouts/schedules.h"
#include "core/store/payouts/schedules.h"

namespace counterfoil::jobs {

Periodic settlementJob(posting::Book& book) {
    // Each step locks the head, so it is harmless even beside a runner that has lost its lease.
    const auto ask = [&book](Run& run) {
        while (!run.stopping() && book.transact(office::askForDuePayouts)) {
        }
    };
    return {"settlements", std::chrono::seconds(1), ask,
            [zone = book.info().zone](store::Connection& db) { return store::schedulesAreDue(db, zone); }};
}

} // namespace counterfoil::jobs
