#include "core/store/payments/outbox.h"
#include "server/payments/payment_jobs.h"

#include <QDeadlineTimer>
#include <QLoggingCategory>

#include <algorithm>
#include <atomic>
#include <list>
#include <semaphore>
#include <thread>
#include <unordered_set>

namespace counterfoil::payments {
namespace {

Q_LOGGING_CATEGORY(outboxLog, "counterfoil.outbox")

/// Each topic has threads of its own, so that questions to a silent provider hold up no refund.
struct TurnLimits {
    std::ptrdiff_t messagesPerTurn;
    std::ptrdiff_t turnsPerLane;
    std::ptrdiff_t turnsPerTopic;
};

constexpr TurnLimits refundLimits{16, 4, 128};
/// Buyers leave trades behind far faster than merchants refund.
constexpr TurnLimits tradeLimits{8, 64, 256};
/// A slow lane then gives its thread back, and the longest-waiting lane gets it.
constexpr std::chrono::seconds longestTurn(5);

std::vector<Lane> dueProviderLanes(store::Connection& db) {
    std::vector<Lane> lanes = store::dueLanes(db);
    std::erase_if(lanes, [](const Lane& lane) { return lane.topic == topics::webhook; });
    return lanes;
}

/// A few messages of one lane, carried on a thread of their own so that a slow lane holds up no other.
struct Turn {
    Lane lane;
    /// With those whose vouchers could not be read, and which are not among the messages.
    std::vector<Seq> taken;
    std::vector<OutboxMessage> messages;
    std::vector<store::Tracked> vouchers;
    std::vector<store::Tried> tries;
    std::atomic<bool> ended = false;
    std::jthread thread;
};

/// One run of the job. Only this thread records the tries, and only while it holds the job's lease.
class Dispatch {
public:
    Dispatch(Gateways& gateways, FirstRetry firstRetry, jobs::Run& run)
        : gateways_(gateways), firstRetry_(firstRetry), run_(run) {}

    void untilIdle() {
        for (startTurns(); !turns_.empty(); startTurns()) {
            std::ignore = turnEnded_.try_acquire_for(outboxPoll);
            recordEndedTurns();
        }
    }

private:
    void startTurns() {
        if (run_.stopping()) {
            for (Turn& turn : turns_) {
                turn.thread.request_stop();
            }
            return;
        }
        for (const Lane& lane : dueProviderLanes(run_.connection())) {
            fillLane(lane, lane.topic == topics::trade ? tradeLimits : refundLimits);
        }
    }

    void fillLane(const Lane& lane, const TurnLimits& limits) {
        const auto inTopic = std::ranges::count(turns_, lane.topic, [](const Turn& turn) { return turn.lane.topic; });
        const auto inLane = std::ranges::count(turns_, lane, &Turn::lane);
        // Half of the threads are kept for lanes that have none.
        const std::ptrdiff_t kept = inLane == 0 && inTopic < limits.turnsPerTopic ? 1 : 0;
        const std::ptrdiff_t free =
            std::max(kept, std::min(limits.turnsPerLane - inLane, limits.turnsPerTopic / 2 - inTopic));
        if (free == 0) {
            return;
        }
        std::vector<OutboxMessage> due =
            store::dueMessages(run_.connection(), lane, static_cast<int>(limits.messagesPerTurn * limits.turnsPerLane));
        const std::unordered_set<Seq> carried = beingCarried(lane);
        std::erase_if(due, [&](const OutboxMessage& message) { return carried.contains(message.seq); });
        const std::ptrdiff_t count = std::min(std::ssize(due), free * limits.messagesPerTurn);
        for (std::ptrdiff_t at = 0; at < count; at += limits.messagesPerTurn) {
            startTurn(lane, {due.begin() + at, due.begin() + std::min(count, at + limits.messagesPerTurn)});
        }
    }

    void startTurn(const Lane& lane, std::span<const OutboxMessage> due) {
        Turn& turn = turns_.emplace_back();
        turn.lane = lane;
        std::ranges::transform(due, std::back_inserter(turn.taken), &OutboxMessage::seq);
        // Read through the book, which waits until they are on disk: nothing may leave that a crash could undo.
        gateways_.book().read([&](store::Snapshot& snapshot) {
            turn.tries = readAllThatCanBe(due, firstRetry_, [&](std::span<const OutboxMessage> part) {
                std::vector<Seq> seqs;
                std::ranges::transform(part, std::back_inserter(seqs), &OutboxMessage::seq);
                std::ranges::move(store::findTracked(snapshot.db, seqs), std::back_inserter(turn.vouchers));
                turn.messages.insert(turn.messages.end(), part.begin(), part.end());
            });
        });
        turn.thread = std::jthread([this, &turn](const std::stop_token& stop) {
            carryAll(turn, stop);
            turn.ended = true;
            turnEnded_.release();
        });
    }

    std::unordered_set<Seq> beingCarried(const Lane& lane) const {
        std::unordered_set<Seq> seqs;
        for (const Turn& turn : turns_) {
            if (turn.lane == lane) {
                seqs.insert(turn.taken.begin(), turn.taken.end());
            }
        }
        return seqs;
    }

    /// The turn ends at the first failure, so that a dead address keeps its thread for one time-out at most.
    void carryAll(Turn& turn, const std::stop_token& stop) const {
        std::unique_ptr<Courier> courier;
        const QDeadlineTimer end(longestTurn);
        for (std::size_t at = 0; at < turn.messages.size() && !stop.stop_requested() && !end.hasExpired(); ++at) {
            const OutboxMessage& message = turn.messages[at];
            try {
                if (!courier) {
                    courier = courierFor(gateways_, turn.lane, stop);
                }
                const Courier::Result result = courier->carry(message, turn.vouchers[at]);
                turn.tries.push_back(afterTry(message, result, courier->pauseAfter(message.tries + 1), firstRetry_));
                if (result.restUntil) {
                    return;
                }
            } catch (const std::exception& error) {
                if (!stop.stop_requested()) {
                    qCWarning(outboxLog, "A %s for %s failed: %s", turn.lane.topic.c_str(), turn.lane.name.c_str(),
                              error.what());
                    const Courier::Result failed{courier ? Courier::Next::TryAgain : Courier::Next::NotTried,
                                                 messageOf(error)};
                    const auto pause = courier ? courier->pauseAfter(message.tries + 1) : std::nullopt;
                    turn.tries.push_back(afterTry(message, failed, pause, firstRetry_));
                }
                return;
            }
        }
    }

    void recordEndedTurns() {
        std::vector<store::Tried> tries;
        turns_.remove_if([&](const Turn& turn) {
            const bool ended = turn.ended;
            if (ended) {
                tries.insert(tries.end(), turn.tries.begin(), turn.tries.end());
            }
            return ended;
        });
        if (!tries.empty()) {
            run_.commit([&](store::Connection& db) { store::recordTries(db, tries); });
        }
    }

    Gateways& gateways_;
    FirstRetry firstRetry_;
    jobs::Run& run_;
    std::counting_semaphore<> turnEnded_{0};
    /// Last, since its threads use the rest.
    std::list<Turn> turns_;
};

} // namespace

jobs::Periodic outboxJob(Gateways& gateways, FirstRetry firstRetry) {
    return {"outbox", outboxPoll,
            [&gateways, firstRetry](jobs::Run& run) { Dispatch(gateways, firstRetry, run).untilIdle(); },
            [](store::Connection& db) { return !dueProviderLanes(db).empty(); }};
}

jobs::Periodic postdatedJob() {
    return {"postdated", std::chrono::seconds(5), [](jobs::Run& run) { run.commit(store::hastenPostdatedMessages); },
            store::hasPostdatedMessages};
}

} // namespace counterfoil::payments
