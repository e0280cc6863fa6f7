#pragma once

#include "core/posting/book.h"
#include "server/jobs/runner.h"

namespace counterfoil::jobs {

/// Asks for the payouts of merchants that are on a schedule.
Periodic settlementJob(posting::Book& book);

} // namespace counterfoil::jobs
