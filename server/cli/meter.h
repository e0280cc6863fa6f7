#pragma once

#include "core/audit/verify_book.h"

#include <chrono>

namespace counterfoil::cli {

/// Shows on a terminal how long work is going, and ends the work if the command is interrupted.
class Meter {
public:
    Meter() = default;
    ~Meter();
    Meter(const Meter&) = delete;
    Meter& operator=(const Meter&) = delete;

    /// A total of 0 is not known. It throws once a signal has come.
    audit::Progress progress();

private:
    std::chrono::steady_clock::time_point shownAt_ = std::chrono::steady_clock::now();
    bool shown_ = false;
};

} // namespace counterfoil::cli
