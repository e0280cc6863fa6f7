#include "core/rules/engine/kinds.h"
#include "core/store/payments/due_standings.h"
#include "server/payments/payment_jobs.h"

#include <deque>
#include <future>
#include <map>
#include <utility>

namespace counterfoil::payments {
namespace {

/// What has fallen due, by merchant, so that one merchant's many do not keep another's few waiting.
class DueTurns {
public:
    /// Reads on from where it had got to.
    void catchUp(store::Connection& db, std::chrono::milliseconds grace) {
        constexpr int perRead = 20'000;
        constexpr std::size_t mostWaiting = 500'000;
        if (waiting_ >= mostWaiting) {
            return;
        }
        for (store::DueStanding& due : store::dueStandings(db, last_, grace, perRead)) {
            last_ = {due.at, due.seq};
            queues_[due.key.merchant].push_back(std::move(due));
            ++waiting_;
        }
    }

    /// Adds one of each merchant's in turn.
    void fill(posting::Submission& submission) {
        constexpr std::size_t perGroup = 500;
        for (; waiting_ > 0 && submission.requests.size() < perGroup; --waiting_) {
            auto next = queues_.upper_bound(served_);
            next = next != queues_.end() ? next : queues_.begin();
            served_ = next->first;
            submission.requests.emplace_back(requestFor(next->second.front()));
            next->second.pop_front();
            if (next->second.empty()) {
                queues_.erase(next);
            }
        }
    }

private:
    static rules::Request requestFor(const store::DueStanding& due) {
        const std::string_view kind = due.open ? kinds::expiry : kinds::proceedsFreed;
        return rules::platformRequest({due.key.merchant, OrderNo(std::string(kind) + '/' + due.key.name.value)}, kind,
                                      {{"ref", due.key.name.value}});
    }

    std::map<MerchantId, std::deque<store::DueStanding>> queues_;
    std::size_t waiting_ = 0;
    store::DueStanding last_;
    MerchantId served_;
};

} // namespace

jobs::Periodic expiryJob(posting::Book& book, FirstRetry firstRetry) {
    // How long an order's stock stays reserved while its provider cannot be asked: usually 15 minutes.
    const std::chrono::milliseconds grace = 180 * firstRetry;
    const auto expire = [&book, grace](jobs::Run& run) {
        // The next group is read and queued while this one is written, so the writer never waits for the job.
        std::future<void> underWay;
        for (DueTurns turns; !run.stopping();) {
            posting::Submission submission{.caller = {.label = "expiry"}};
            turns.catchUp(run.connection(), grace);
            turns.fill(submission);
            if (submission.requests.empty()) {
                break;
            }
            // One that was captured, paid or confirmed since it was read is refused, which is as it should be.
            auto next = std::async(std::launch::async,
                                   [&book, due = std::move(submission)]() mutable { book.post(std::move(due)); });
            if (auto earlier = std::exchange(underWay, std::move(next)); earlier.valid()) {
                earlier.get();
            }
        }
        if (underWay.valid()) {
            underWay.get();
        }
    };
    return {"expiry", std::chrono::milliseconds(250), expire,
            [grace](store::Connection& db) { return !store::dueStandings(db, {}, grace, 1).empty(); }};
}

} // namespace counterfoil::payments
