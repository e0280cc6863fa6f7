#pragma once

#include "core/store/engine/connection.h"

namespace counterfoil::store {

/// Within a transaction: what is written between these two is taken back.
inline void beginTrial(Connection& db) {
    db.execute(Sql("SAVEPOINT trial"));
}

inline void undoTrial(Connection& db) {
    db.execute(Sql("ROLLBACK TO SAVEPOINT trial"));
}

} // namespace counterfoil::store
