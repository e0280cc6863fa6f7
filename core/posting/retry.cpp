#include "core/posting/retry.h"

namespace counterfoil::posting {

Remedy Retry::after(Setback setback, Duration elapsed) {
    using namespace std::chrono_literals;
    if (setback == Setback::DuplicateKey && how_.unchecked) {
        return rerunAfter(0ms);
    }
    if (setback == Setback::DuplicateKey || setback == Setback::Lasting) {
        return changes_ == 1 ? Remedy::Fail : Remedy::Split;
    }
    how_.afterLostCommit |= setback == Setback::LostCommit;
    if ((how_.afterLostCommit && alone_) || tries_ >= maxTries || elapsed >= patience) {
        return Remedy::GiveUp;
    }
    // The first failure is usually just a connection that was dropped while idle.
    return rerunAfter(tries_ == 1 ? 0ms : 10ms * (1 << tries_));
}

Remedy Retry::rerunAfter(std::chrono::milliseconds pause) {
    ++tries_;
    how_.unchecked = false;
    pause_ = pause;
    return Remedy::Rerun;
}

} // namespace counterfoil::posting
