#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <functional>
#include <future>
#include <utility>
#include <vector>

namespace counterfoil::archive {

/// The way to a disk that may hang. Each piece of work has a thread of its own, which is abandoned if it takes too
/// long.
class Disk {
public:
    explicit Disk(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Returns work(arguments...) or throws what it threw, or throws a Failure if it has not ended in time. It works on
    /// copies of the arguments, since it may outlive the caller.
    template <class Work, class... Arguments>
    auto run(Work work, Arguments... arguments) {
        using Result = std::invoke_result_t<Work, Arguments&...>;
        const auto task =
            std::make_shared<std::packaged_task<Result()>>(std::bind_front(work, std::move(arguments)...));
        std::future<Result> result = task->get_future();
        // The thread lets go first, since ThreadSanitizer cannot see an exception being shared.
        await([own = task]() mutable { (*std::exchange(own, {}))(); });
        return result.get();
    }

    /// All work fails from a few seconds after this on. It may be called from any thread.
    void giveUpSoon();

private:
    using Clock = std::chrono::steady_clock;

    void await(std::function<void()> work);

    std::filesystem::path folder_;
    std::vector<std::future<void>> abandoned_;
    std::atomic<Clock::time_point> givingUpAt_ = Clock::time_point::max();
};

} // namespace counterfoil::archive
