#include "server/cli/meter.h"

#include "server/home/interruption.h"

#include <unistd.h>

#include <iostream>

namespace counterfoil::cli {
namespace {

constexpr const char* wipeLine = "\r\033[K";

} // namespace

Meter::~Meter() {
    if (shown_) {
        std::cerr << wipeLine;
    }
}

audit::Progress Meter::progress() {
    const bool visible = ::isatty(STDERR_FILENO) != 0;
    return [this, visible](std::int64_t done, std::int64_t total) {
        home::stopIfInterrupted();
        if (const auto time = std::chrono::steady_clock::now();
            visible && time - shownAt_ > std::chrono::milliseconds(300)) {
            std::cerr << wipeLine
                      << (total > 0 ? std::to_string(100 * done / total) + "%" : std::to_string(done) + " rows")
                      << "; Ctrl-C cancels";
            shownAt_ = time;
            shown_ = true;
        }
    };
}

} // namespace counterfoil::cli
