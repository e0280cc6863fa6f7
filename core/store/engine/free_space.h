#pragma once

#include "core/store/engine/address.h"
#include "core/store/engine/sql.h"

// On a full disk, MariaDB can lose a row that an UPDATE makes longer. So writing stops sooner.
namespace counterfoil::store {

/// False where the database's disk cannot be seen.
bool isNearlyFull(const Address& address);
/// Throws a DatabaseError if it is.
void requireFreeSpace(const Address& address);
/// The same, unless those statements are only what reading needs.
void requireFreeSpaceFor(const Sql& sql, const Address& address);

} // namespace counterfoil::store
