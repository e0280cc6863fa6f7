#pragma once

#include "core/posting/pool.h"
#include "server/http/message.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <unordered_map>

namespace counterfoil::api {

http::Party partyOf(MerchantId merchant);
/// For a caller who is known only by its address.
http::Party strangerAt(const std::string& address);

/// Threads for the requests that have to wait, on the database or anything else. Parties take turns, and none takes a
/// further thread unless more are free than it has; so one that is slow or floods leaves threads for the others.
class Workers {
public:
    /// For each party.
    static constexpr std::size_t maxWaiting = 1024;

    explicit Workers(int threads) : free_(threads), pool_(threads) {}
    /// Waits for all the work.
    ~Workers();

    /// Runs work() later; an exception from it becomes the reply. Past maxWaiting the reply is 429 at once.
    void run(const http::Party& party, const http::Reply& reply, std::function<void()> work);
    /// The same, for work that returns its reply. A large one counts as the party's until it has been sent.
    void answer(const http::Party& party, const http::Reply& reply, std::function<http::Response()> work);

private:
    struct Lane {
        std::deque<std::function<void()>> waiting;
        int running = 0;
    };

    /// These two need the mutex.
    void startWhatMay();
    void start(const http::Party& party, Lane& lane);

    std::mutex mutex_;
    std::condition_variable drained_;
    int free_;
    std::unordered_map<http::Party, Lane> lanes_;
    /// The parties that have work waiting, next first.
    std::deque<http::Party> turns_;
    /// Last, since its threads use the rest.
    posting::Pool pool_;
};

} // namespace counterfoil::api
