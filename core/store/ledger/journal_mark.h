#pragma once

#include "core/store/engine/connection.h"

#include <functional>

namespace counterfoil::store {

/// How far some tables that are derived from the journal, off the write path, have got.
class JournalMark {
public:
    /// The table has the one row with `id` 1, and a `last_seq`.
    constexpr explicit JournalMark(SqlText table) : table_(table) {}

    Seq read(Connection& db) const;
    /// Moves the mark and runs `write` in one transaction, unless another process has moved it meanwhile.
    void advance(Connection& db, Seq from, Seq to, const std::function<void()>& write) const;

private:
    SqlText table_;
};

} // namespace counterfoil::store
