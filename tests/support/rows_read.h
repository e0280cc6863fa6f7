#pragma once

#include "core/store/engine/connection.h"

#include <numeric>

namespace counterfoil::test {

/// The rows and index entries that the database has read for this connection.
inline std::int64_t rowsReadSoFar(store::Connection& db) {
    const auto counts = db.all(store::Sql("SHOW SESSION STATUS LIKE 'Handler_read%'"), [](store::Result& row) {
        row.take<std::string>();
        return parseInteger(row.take<std::string>()).value();
    });
    return std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
}

} // namespace counterfoil::test
