#pragma once

#include "core/store/engine/connection.h"

#include <map>

namespace counterfoil::store {

/// By the key's name.
using KeyPrints = std::map<std::string, Hash>;

KeyPrints readKeyPrints(Connection& db);
/// Unless the name has one.
void addKeyPrint(Connection& db, const std::string& name, const Hash& print);
void deleteKeyPrint(Connection& db, const std::string& name);

/// Whether a server has run on the book, which makes all its keys first.
bool wasEverServed(Connection& db);

} // namespace counterfoil::store
