#pragma once

#include <functional>
#include <memory>

namespace counterfoil::posting {

/// One thread, and more as they are needed, that start work in the order in which it was given. It stands in for
/// QThreadPool, whose hand-overs ThreadSanitizer cannot see.
class Pool {
public:
    explicit Pool(int mostThreads);
    /// Waits for all the work.
    ~Pool();

    /// The work must not throw.
    void start(std::function<void()> work);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace counterfoil::posting
