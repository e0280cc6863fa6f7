#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace counterfoil::crypto {

inline constexpr std::size_t aesKeyBytes = 32;

/// AES-256-GCM. The 16-byte tag ends the ciphertext.
std::string encrypt(std::string_view key, std::string_view nonce, std::string_view associated, std::string_view plain);
/// Empty if the key is another, or anything was altered.
std::optional<std::string> decrypt(std::string_view key, std::string_view nonce, std::string_view associated,
                                   std::string_view ciphertext);

/// A secret made fit to store. `place` names where it is kept, so that it opens nowhere else.
std::string seal(std::string_view key, std::string_view place, std::string_view secret);
/// Empty if it was sealed under another key or for another place.
std::optional<std::string> tryUnseal(std::string_view key, std::string_view place, std::string_view sealed);
/// The same, but throws std::runtime_error.
std::string unseal(std::string_view key, std::string_view place, std::string_view sealed);

} // namespace counterfoil::crypto
