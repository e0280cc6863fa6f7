#include "server/jobs/run.h"

#include "core/store/staff/jobs.h"

namespace counterfoil::jobs {

void Run::commit(const Writes& writes) {
    store::commitUnderLease(connection_, lease_, std::nullopt, writes);
}

void Run::commit(Progress progress, const Writes& writes) {
    store::commitUnderLease(connection_, lease_, progress, writes);
}

} // namespace counterfoil::jobs
