#include "core/rules/engine/kinds.h"
#include "core/store/engine/damaged_rows.h"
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

    /// One of each merchant's in turn.
    std::vector<store::DueStanding> takeGroup() {
        constexpr std::size_t perGroup = 500;
        std::vector<store::DueStanding> group;
        for (; waiting_ > 0 && group.size() < perGroup; --waiting_) {
            auto next = queues_.upper_bound(served_);
            next = next != queues_.end() ? next : queues_.begin();
            served_ = next->first;
            group.push_back(std::move(next->second.front()));
            next->second.pop_front();
            if (next->second.empty()) {
                queues_.erase(next);
            }
        }
        return group;
    }

private:
    std::map<MerchantId, std::deque<store::DueStanding>> queues_;
    std::size_t waiting_ = 0;
    store::DueStanding last_;
    MerchantId served_;
};

rules::Request requestFor(const store::DueStanding& due) {
    const std::string_view kind = due.open ? kinds::expiry : kinds::proceedsFreed;
    return rules::platformRequest({due.key.merchant, OrderNo(std::string(kind) + '/' + due.key.name.value)}, kind,
                                  {{"ref", due.key.name.value}});
}

using DamagedStandings = std::vector<store::Damaged<store::DueStanding>>;

DamagedStandings postGroup(posting::Book& book, const std::vector<store::DueStanding>& group) {
    return store::passOverDamage(std::span(group), [&](std::span<const store::DueStanding> part) {
        posting::Submission submission{.caller = {.label = "expiry"}};
        std::ranges::transform(part, std::back_inserter(submission.requests), requestFor);
        // One that was captured, paid or confirmed since it was read is refused, which is as it should be.
        book.post(std::move(submission));
    });
}

void expireAllDue(posting::Book& book, std::chrono::milliseconds grace, jobs::Run& run) {
    DamagedStandings damaged;
    const auto await = [&](std::future<DamagedStandings> posted) {
        if (posted.valid()) {
            std::ranges::move(posted.get(), std::back_inserter(damaged));
        }
    };
    // The next group is read and queued while this one is written, so the writer never waits for the job.
    std::future<DamagedStandings> underWay;
    for (DueTurns turns; !run.stopping();) {
        turns.catchUp(run.connection(), grace);
        std::vector<store::DueStanding> group = turns.takeGroup();
        if (group.empty()) {
            break;
        }
        await(std::exchange(underWay, std::async(std::launch::async, postGroup, std::ref(book), std::move(group))));
    }
    await(std::move(underWay));
    // As a job that fails, it is seen, and comes back only every few seconds.
    if (!damaged.empty()) {
        throw std::runtime_error("The voucher with seq " + std::to_string(damaged.front().item.seq.value) +
                                 " has fallen due, but cannot be read: " + damaged.front().why);
    }
}

} // namespace

jobs::Periodic expiryJob(posting::Book& book, FirstRetry firstRetry) {
    // How long an order's stock stays reserved while its provider cannot be asked: usually 15 minutes.
    const std::chrono::milliseconds grace = 180 * firstRetry;
    return {"expiry", std::chrono::milliseconds(250), std::bind_front(expireAllDue, std::ref(book), grace),
            [grace](store::Connection& db) { return !store::dueStandings(db, {}, grace, 1).empty(); }};
}

} // namespace counterfoil::payments
