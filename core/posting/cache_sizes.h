#pragma once

#include <cstddef>

namespace counterfoil::posting {

/// How much the writer keeps from one group to the next, by what a row of each kind takes in memory.
struct CacheSizes {
    /// More would gain nothing.
    static constexpr std::size_t mostBytes = 320 * 1024 * 1024;

    explicit CacheSizes(std::size_t bytes = mostBytes)
        : voucherBytes(bytes / 16), accounts(5 * voucherBytes / 256), items(5 * voucherBytes / 2048),
          pastSteps(5 * voucherBytes / 50) {}

    std::size_t voucherBytes;
    std::size_t accounts;
    std::size_t items;
    std::size_t pastSteps;
};

} // namespace counterfoil::posting
