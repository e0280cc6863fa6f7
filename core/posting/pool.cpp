#include "core/posting/pool.h"

#include <QtGlobal>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

namespace counterfoil::posting {

struct Pool::State {
    explicit State(int most) : mostThreads(most) { addThread(); }

    void addThread() {
        threads.emplace_back([this] { context.run(); });
    }

    int mostThreads;
    std::atomic<int> unfinished = 0;
    boost::asio::io_context context;
    boost::asio::executor_work_guard<boost::asio::io_context::executor_type> open{context.get_executor()};
    std::once_flag warned;
    std::mutex mutex;
    std::vector<std::jthread> threads;
};

Pool::Pool(int mostThreads) : state_(std::make_unique<State>(mostThreads)) {}

Pool::~Pool() {
    state_->open.reset();
}

void Pool::start(std::function<void()> work) {
    State& state = *state_;
    const int wanted = std::min(++state.unfinished, state.mostThreads);
    if (const std::scoped_lock lock(state.mutex); std::ssize(state.threads) < wanted) {
        try {
            state.addThread();
        } catch (const std::system_error&) {
            std::call_once(state.warned,
                           [] { qWarning("The system allows no further thread, so requests must wait."); });
        }
    }
    boost::asio::post(state.context, [&state, work = std::move(work)] {
        work();
        --state.unfinished;
    });
}

} // namespace counterfoil::posting
