#pragma once

#include "core/store/engine/address.h"

#include <string>

namespace counterfoil::home {

/// Reads `mysql://USER@HOST:PORT/NAME` with the options `socket=PATH`, and `tls-ca=FILE` or `tls=off`. Paths are made
/// absolute. `HOST:PORT` may be several, with commas between.
/// A Failure never repeats the URL, which may hold a password by mistake.
store::Address parseDatabaseUrl(const std::string& text);

/// Throws a Failure if the address leads to another machine, and neither has TLS nor asks for none.
void requireSafeTransport(const store::Address& address);

/// Whether they differ in nothing but TLS.
bool isSameDatabase(const std::string& oneUrl, const std::string& otherUrl);

/// The one spelling of an address, without its password.
std::string formatDatabaseUrl(const store::Address& address);

} // namespace counterfoil::home
