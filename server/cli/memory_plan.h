#pragma once

#include "core/posting/cache_sizes.h"

#include <algorithm>
#include <cstdint>

namespace counterfoil::cli {

/// How a command divides the memory that there is. The private database takes a quarter for itself.
struct MemoryPlan {
    static constexpr std::uint64_t mebibyte = 1024 * 1024;

    explicit MemoryPlan(std::uint64_t memory)
        // At the least, the largest request of any route fits in one caller's half, with room to spare.
        : requestBytes(std::clamp(memory / 4, 160 * mebibyte, 4096 * mebibyte)),
          connections(std::clamp<std::uint64_t>(memory / (mebibyte / 4), 1024, 4096)),
          workerThreads(static_cast<int>(std::clamp<std::uint64_t>(memory / (128 * mebibyte), 4, 12))),
          caches(std::min<std::uint64_t>(memory / 12, posting::CacheSizes::mostBytes)), rehearsalBytes(memory / 12) {}

    /// Bodies, all that is made of them up to the commit, and answers.
    std::size_t requestBytes;
    std::size_t connections;
    int workerThreads;
    posting::CacheSizes caches;
    /// What dry runs of imports have decided.
    std::size_t rehearsalBytes;
};

} // namespace counterfoil::cli
