#pragma once

#include "core/store/engine/connection.h"

#include <cstdint>
#include <map>
#include <string>

namespace counterfoil::store {

/// A server's global variables, by their names in lower case.
using ServerSettings = std::map<std::string, std::string, std::less<>>;

ServerSettings readServerSettings(Connection& connection);

/// Throws a Failure that names the setting if the server is too old, or could lose a commit that it has acknowledged.
void requireFitServer(const ServerSettings& settings);

/// Throws a Failure if the server is read-only, or is a Galera node that is cut off from the majority or catching up.
void requireWritableNode(const ServerSettings& settings);

/// Letters, digits, `_` and `-`: a name that is safe between backticks.
bool isDatabaseName(std::string_view name);

/// Needs the right to create it only if it is missing.
void createDatabaseIfMissing(Connection& connection, const std::string& name);

/// MariaDB only. Returns once the new log is in use.
void resizeRedoLog(Connection& connection, std::uintmax_t bytes);

} // namespace counterfoil::store
