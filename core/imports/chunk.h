#pragma once

#include "core/imports/tally.h"

namespace counterfoil::imports {

/// Throws a Failure if the staff behind an import may no longer have it posted.
using RequireAuthority = std::function<void(store::Connection&, const Import&)>;

/// The next rows of a file, as one transaction of the writer. Their vouchers, their bad rows and the job's progress
/// commit together, and only under the job's lease: so a resumed import neither misses a row nor counts one twice.
/// The import's key or users are checked in that transaction too.
/// Advances `progress`, which must not be at the end. The import must outlive the change.
posting::Change nextChunk(ImportFile& file, const Import& import, const Lease& lease, Progress& progress,
                          RequireAuthority requireAuthority);

} // namespace counterfoil::imports
