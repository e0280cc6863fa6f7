#pragma once

#include "core/imports/import_file.h"
#include "core/posting/book.h"

namespace counterfoil::imports {

/// A rehearsal keeps all that it has decided in memory. With this much it tries 50,000 vouchers, or 16 MiB of them.
inline constexpr std::size_t mostRehearsalMemory = 80 * 1024 * 1024;

/// Reads every row that is left, and says whether any stops the file. Posts nothing.
FileCheck readWhole(ImportFile& file, const ImportOrder& order);

/// The same and, if the file can be read, a rehearsal of it on a snapshot, by the code that would post it. Writes
/// nothing, and does not hold up the writer. Throws a Failure if the file as a whole is damaged.
FileCheck checkFile(posting::Book& book, std::string_view bytes, ImportOrder order, const Heartbeat& heartbeat,
                    std::size_t memory = mostRehearsalMemory);

} // namespace counterfoil::imports
