#include "server/jobs/summary_job.h"

#include "core/store/ledger/summaries.h"

namespace counterfoil::jobs {

Periodic summaryJob() {
    const auto catchUp = [](Run& run) {
        const Seq end = store::lastSeqNow(run.connection());
        while (!run.stopping() && store::summariseMore(run.connection()) < end) {
        }
    };
    // At the top rate this leaves a tail that the overview can add up in well under 100 ms.
    return {"summaries", std::chrono::seconds(4), catchUp, store::summariesLag};
}

} // namespace counterfoil::jobs
