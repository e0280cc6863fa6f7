#include "core/store/payments/outbox.h"
#include "server/payments/payment_jobs.h"

#include <QDeadlineTimer>
#include <QLoggingCategory>
#include <QRandomGenerator>

#include <algorithm>
#include <atomic>
#include <list>
#include <semaphore>
#include <thread>

namespace counterfoil::payments {
namespace {

Q_LOGGING_CATEGORY(outboxLog, "counterfoil.outbox")

constexpr std::chrono::milliseconds outboxPoll(250);
constexpr int messagesPerTurn = 16;
constexpr int turnsPerLane = 4;
/// Each topic has its own, so that merchants' silent webhooks hold up no refund and no expiry.
constexpr std::ptrdiff_t turnsPerTopic = 128;
/// A slow lane then gives its thread back, and the longest-waiting lane gets it.
constexpr std::chrono::seconds longestTurn(5);

/// A few messages of one lane, carried on a thread of their own so that a slow lane holds up no other.
struct Turn {
    Lane lane;
    std::vector<OutboxMessage> messages;
    std::vector<store::Tracked> vouchers;
    std::vector<store::Tried> tries;
    std::atomic<bool> ended = false;
    std::jthread thread;
};

/// One run of the job. Only this thread writes to the outbox, and only while it holds the job's lease.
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
        for (const Lane& lane : store::dueLanes(run_.connection())) {
            // Half of the threads are kept for lanes that have none.
            auto inTopic = std::ranges::count(turns_, lane.topic, [](const Turn& turn) { return turn.lane.topic; });
            auto inLane = std::ranges::count(turns_, lane, &Turn::lane);
            while (inLane < turnsPerLane && inTopic < (inLane == 0 ? turnsPerTopic : turnsPerTopic / 2) &&
                   startTurn(lane)) {
                ++inLane;
                ++inTopic;
            }
        }
    }

    bool startTurn(const Lane& lane) {
        std::vector<OutboxMessage> due = store::dueMessages(run_.connection(), lane, messagesPerTurn * turnsPerLane);
        std::erase_if(due, [&](const OutboxMessage& message) { return isBeingCarried(message); });
        due.resize(std::min<std::size_t>(due.size(), messagesPerTurn));
        if (due.empty()) {
            return false;
        }
        std::vector<Seq> seqs;
        std::ranges::transform(due, std::back_inserter(seqs), &OutboxMessage::seq);
        // Read through the book, which waits until they are on disk: nothing may leave that a crash could undo.
        auto vouchers =
            gateways_.book().read([&](store::Snapshot& snapshot) { return store::findTracked(snapshot.db, seqs); });
        Turn& turn = turns_.emplace_back();
        turn.lane = lane;
        turn.messages = std::move(due);
        turn.vouchers = std::move(vouchers);
        turn.thread = std::jthread([this, &turn](const std::stop_token& stop) {
            carryAll(turn, stop);
            turn.ended = true;
            turnEnded_.release();
        });
        return true;
    }

    bool isBeingCarried(const OutboxMessage& message) const {
        return std::ranges::any_of(turns_, [&](const Turn& turn) {
            return turn.lane == message.lane && std::ranges::count(turn.messages, message.seq, &OutboxMessage::seq) > 0;
        });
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
                turn.tries.push_back(tried(message, result, courier->pauseAfter(message.tries + 1)));
                if (result.restUntil) {
                    return;
                }
            } catch (const std::exception& error) {
                if (!stop.stop_requested()) {
                    qCWarning(outboxLog, "A %s for %s failed: %s", turn.lane.topic.c_str(), turn.lane.name.c_str(),
                              error.what());
                    // With no courier the fault is this server's, such as a wrong key, and no reason to give up.
                    constexpr int aMinute = 12;
                    turn.tries.push_back(tried(message, {Courier::Next::TryAgain, messageOf(error)},
                                               courier ? courier->pauseAfter(message.tries + 1) : aMinute));
                }
                return;
            }
        }
    }

    store::Tried tried(OutboxMessage message, const Courier::Result& result, std::optional<int> pause) const {
        constexpr qsizetype longestNote = 300;
        const Instant wasDueAt = message.dueAt.value();
        const QString english = QString::fromStdString(result.note.english());
        message.note =
            english.size() > longestNote ? Message::verbatim(english.left(longestNote).toStdString()) : result.note;
        const auto dueAfter = [&](int multiple) {
            // Up to a tenth longer, so that what failed together does not come back together.
            const Instant due = now() + multiple * firstRetry_ * QRandomGenerator::global()->bounded(100, 111) / 100;
            return std::max(due, result.restUntil.value_or(due));
        };
        ++message.tries;
        if (result.next == Courier::Next::Watch) {
            message.state = OutboxState::Watched;
            message.dueAt = dueAfter(result.pause);
            message.tries = 0;
        } else if (result.next == Courier::Next::TryAgain && pause) {
            message.state = OutboxState::Pending;
            message.dueAt = dueAfter(*pause);
        } else {
            message.state = result.next == Courier::Next::Done ? OutboxState::Done : OutboxState::Failed;
            message.dueAt.reset();
        }
        return {std::move(message), wasDueAt, now(), result.restUntil};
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
            [](store::Connection& db) { return !store::dueLanes(db).empty(); }};
}

jobs::Periodic postdatedJob() {
    return {"postdated", std::chrono::seconds(5), [](jobs::Run& run) { run.commit(store::hastenPostdatedMessages); },
            store::hasPostdatedMessages};
}

} // namespace counterfoil::payments
