#pragma once

// The searchable text of the journal, kept compact enough to be read whole for each search. It is made off the write
// path, in blocks of vouchers, and the vouchers that no block has yet are read from the journal.

#include "core/store/ledger/summaries.h"

namespace counterfoil::store {

/// The most vouchers that one call of indexMore takes.
inline constexpr std::int64_t vouchersIndexedAtOnce = 8192;

/// The last voucher that the index holds.
Seq indexedUpTo(Connection& db);
/// Whether enough vouchers wait to fill a block.
bool indexLags(Connection& db);
/// Stores the next blocks, in a transaction of its own that does not take the head lock. Any number of processes may
/// call it.
void indexMore(Connection& db);
void dropIndex(Connection& db);

/// A line for each voucher from the first on, as appendSearchLine makes it.
struct SearchBlock {
    Seq first;
    std::string lines;
};

/// From the journal itself.
SearchBlock readSearchLines(Connection& db, Stretch stretch);
/// The stored block that has this voucher and a few beyond it, nearest first.
std::vector<SearchBlock> readSearchBlocks(Connection& db, Seq from, bool descending);

} // namespace counterfoil::store
