#pragma once

#include <cstddef>

namespace counterfoil {

/// The desk knows it too, so that it need not send a file to hear that it is too large.
inline constexpr std::size_t maxImportBytes = std::size_t{64} * 1024 * 1024;

} // namespace counterfoil
