#pragma once

#include "core/imports/import_file.h"
#include "core/posting/change.h"
#include "core/store/ledger/stock_counts.h"

namespace counterfoil::imports {

/// The size of a usual batch, so that an import delays other merchants no more than batches do.
inline constexpr int vouchersPerChunk = 500;

enum class Fate { Posted, Replayed, Skipped, Refused };

/// What became of some entries.
struct Tally {
    ImportCounts counts;
    std::vector<BadRow> badRows;
    store::AgreedCounts agreedCounts;
    /// For each entry, with its voucher if it has one.
    std::vector<std::pair<Fate, std::shared_ptr<const Voucher>>> fates;
};

/// As many of a file's next entries as one transaction takes. What they need is noted in the change.
std::vector<Entry> takeEntries(ImportFile& file, posting::Change& change);

/// Decides the entries in the group. It runs no SQL that writes, so a rehearsal and the real import share it.
Tally postEntries(posting::Group& group, const std::vector<Entry>& entries, const ImportOrder& order,
                  const posting::Caller& caller, posting::Try how);

} // namespace counterfoil::imports
