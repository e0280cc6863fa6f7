#pragma once

#include "core/store/engine/connection.h"
#include "core/values/names.h"

namespace counterfoil::store {

/// Reads at most one row for each thing.
Names namesOf(Connection& db, const std::vector<Nameable>& things);
/// Gives `use` every name that was ever given, a page at a time.
void forEachName(Connection& db, const std::function<void(const Nameable&, const std::string&)>& use);
/// Needs the head lock.
void putName(Connection& db, const Nameable& thing, const std::string& name);

} // namespace counterfoil::store
