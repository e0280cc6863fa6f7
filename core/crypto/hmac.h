#pragma once

#include "core/values/ids.h"

#include <string_view>

namespace counterfoil::crypto {

Hash hmacSha256(std::string_view key, std::string_view message);

/// Equality in a time that does not tell how much of a secret was guessed right.
bool sameSecret(std::string_view one, std::string_view other);

} // namespace counterfoil::crypto
