#pragma once

#include "server/jobs/runner.h"

namespace counterfoil::jobs {

/// Keeps the day summaries close behind the journal.
Periodic summaryJob();
/// Keeps the search index up with the journal. It gives way while the book is very busy.
Periodic searchIndexJob();

} // namespace counterfoil::jobs
