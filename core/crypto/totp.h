#pragma once

#include "core/values/time.h"

#include <optional>
#include <string>
#include <string_view>

// The codes of authenticator apps (RFC 6238), in the one form that all of them know: SHA-1, six digits, 30 seconds.
namespace counterfoil::crypto {

inline constexpr std::size_t totpSecretBytes = 20;

/// The time step whose code this is, if that is the step of `moment` or one next to it.
std::optional<std::int64_t> totpStepOf(std::string_view secret, const std::string& code, Instant moment);

/// How apps take a secret.
std::string toBase32(std::string_view bytes);

} // namespace counterfoil::crypto
