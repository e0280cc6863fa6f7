#pragma once

#include "core/store/engine/connection.h"

namespace counterfoil::store {

/// Has the database read every table and index, and hold each index against its rows, while others go on writing.
/// Returns the first table that is damaged. `beforeEach` may throw to cancel.
std::optional<std::string> findDamagedTable(Address address, const std::function<void()>& beforeEach);

} // namespace counterfoil::store
