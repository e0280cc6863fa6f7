#pragma once

#include "core/posting/book.h"
#include "server/jobs/runner.h"

namespace counterfoil::jobs {

/// Posts the files that imports::acceptImport has stored. The dry runs that are under way share `rehearsalBytes`.
Queued importJob(posting::Book& book, std::size_t rehearsalBytes);

} // namespace counterfoil::jobs
