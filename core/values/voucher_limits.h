#pragma once

#include <cstddef>

// The desk knows these too, so that it need not send a voucher or a file to hear that it is too large.
namespace counterfoil {

inline constexpr std::size_t maxLineSummaryBytes = 300;
inline constexpr std::size_t maxAttachments = 20;
inline constexpr std::size_t maxAttachmentBytes = std::size_t{10} * 1024 * 1024;
inline constexpr std::size_t maxAttachmentNameBytes = 255;

} // namespace counterfoil
