#pragma once

#include "core/values/ids.h"

#include <string>
#include <string_view>

namespace counterfoil::crypto {

Hash sha256(std::string_view bytes);

/// Bytes that nobody can predict, fit for keys.
std::string randomBytes(std::size_t count);

} // namespace counterfoil::crypto
