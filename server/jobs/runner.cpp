#include "server/jobs/runner.h"

#include "core/store/engine/damaged_rows.h"
#include "core/store/staff/jobs.h"
#include "core/values/message.h"
#include "core/values/problem.h"

#include <QLoggingCategory>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <list>
#include <map>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

namespace counterfoil::jobs {
namespace {

Q_LOGGING_CATEGORY(jobsLog, "counterfoil.jobs")

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::milliseconds;

/// A periodic job is a queued one that never ends and never gives up.
struct JobType {
    Queued rules;
    std::optional<Periodic> periodic;
    Clock::time_point nextLook;
    bool woken = false;
    int running = 0;
};

Milliseconds retryDelay(const Queued& rules, int tries) {
    return std::min(rules.longestRetry, rules.firstRetry * (1 << std::clamp(tries - 1, 0, 20)));
}

bool isFinal(const std::exception& error) {
    const auto* const failure = dynamic_cast<const Failure*>(&error);
    return failure != nullptr && failure->problem().code.status < 500 && failure->problem().code != Code::Overloaded;
}

/// A look that meets damage must stop no other job. The job's own run will report what it meets.
bool mayHaveWork(const Periodic& periodic, store::Connection& db) {
    try {
        return periodic.hasWork(db);
    } catch (const std::exception& error) {
        if (!store::mayBeDamage(error)) {
            throw;
        }
        return true;
    }
}

store::JobEnding perform(const JobType& type, Run& run) {
    const int tries = run.job().tries;
    if (!type.periodic && tries > type.rules.maxTries) {
        return {JobState::Failed, {}, Message::of("Its server stopped each time that it ran.")};
    }
    try {
        type.rules.handler(run);
    } catch (const store::LeaseLost&) {
        return {JobState::Queued};
    } catch (const std::exception& error) {
        if (run.stopping()) {
            return {JobState::Queued};
        }
        qCWarning(jobsLog, "Job %s failed: %s", type.rules.type.c_str(), error.what());
        const bool givesUp = !type.periodic && (isFinal(error) || tries >= type.rules.maxTries);
        return {givesUp ? JobState::Failed : JobState::Queued, retryDelay(type.rules, tries), messageOf(error)};
    }
    if (run.stopping()) {
        return {JobState::Queued};
    }
    return type.periodic ? store::JobEnding{JobState::Queued, type.periodic->interval} : store::JobEnding{};
}

} // namespace

/// One thread claims jobs and renews their leases. Only `woken_` and a worker's `ended` are shared with others.
class Runner::Dispatcher {
public:
    Dispatcher(store::Address address, const Schedule& schedule)
        : address_(std::move(address)), poll_(schedule.poll), term_(schedule.lease) {
        for (const Queued& queued : schedule.queued) {
            types_[queued.type].rules = queued;
        }
        for (const Periodic& periodic : schedule.periodic) {
            const Queued rules{.type = periodic.name,
                               .handler = periodic.handler,
                               .firstRetry = std::min<Milliseconds>(periodic.interval, std::chrono::seconds(1)),
                               .longestRetry = std::max<Milliseconds>(periodic.interval, std::chrono::seconds(5))};
            types_[periodic.name] = {rules, periodic};
        }
        thread_ = std::jthread([this](const std::stop_token& stop) { dispatch(stop); });
    }

    void wake(const std::string& name) {
        const std::scoped_lock lock(mutex_);
        woken_.insert(name);
        wakeUp_.notify_one();
    }

private:
    struct Worker {
        JobType* type = nullptr;
        Lease lease;
        Clock::time_point renewed;
        std::unique_ptr<store::Connection> connection;
        std::atomic<bool> ended = false;
        std::jthread thread;
    };

    void dispatch(const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            try {
                collectEndedWorkers();
                connect();
                renewLeases();
                undoClockSteps();
                claimDueJobs();
            } catch (const std::exception& error) {
                if (connection_) { // said once, not at every poll of an outage
                    qCWarning(jobsLog, "Cannot look for jobs: %s", error.what());
                }
                connection_.reset();
                spare_.clear();
            }
            std::unique_lock lock(mutex_);
            wakeUp_.wait_for(lock, stop, poll_, [this] { return !woken_.empty(); });
            for (const std::string& name : std::exchange(woken_, {})) {
                if (const auto found = types_.find(name); found != types_.end()) {
                    found->second.woken = true;
                }
            }
        }
        for (Worker& worker : workers_) {
            worker.thread.request_stop();
        }
        workers_.clear();
    }

    void connect() {
        if (connection_) {
            return;
        }
        connection_ = std::make_unique<store::Connection>(address_);
        for (const auto& [name, type] : types_) {
            if (type.periodic) {
                store::enqueueJob(*connection_, {.type = name});
            }
        }
    }

    void collectEndedWorkers() {
        workers_.remove_if([this](Worker& worker) {
            if (!worker.ended) {
                return false;
            }
            --worker.type->running;
            if (worker.connection) {
                spare_.push_back(std::move(worker.connection));
            }
            return true;
        });
    }

    void renewLeases() {
        for (Worker& worker : workers_) {
            if (Clock::now() - worker.renewed >= term_ / 4) {
                worker.renewed = Clock::now();
                if (!store::renewLease(*connection_, worker.lease, term_)) {
                    worker.thread.request_stop();
                }
            }
        }
    }

    /// When the database's clock steps back, jobs would otherwise stand still until it had caught up.
    void undoClockSteps() {
        constexpr std::chrono::seconds interval(5);
        if (Clock::now() < nextClockCheck_) {
            return;
        }
        nextClockCheck_ = Clock::now() + interval;
        for (const auto& [name, type] : types_) {
            // The second allows for a lease that is renewed while the statement runs.
            const Milliseconds lease = term_ + std::chrono::seconds(1);
            if (type.periodic) {
                store::endOverlongWaits(*connection_, name, lease + type.periodic->interval,
                                        lease + type.rules.longestRetry);
            } else {
                store::endOverlongWaits(*connection_, name, lease, lease + retryDelay(type.rules, type.rules.maxTries));
            }
        }
    }

    bool wantsWork(JobType& type) {
        if (type.running >= type.rules.parallel) {
            return false;
        }
        if (!type.periodic) {
            return true;
        }
        const bool woken = std::exchange(type.woken, false);
        if (type.periodic->hasWork) {
            if (!woken && Clock::now() < type.nextLook) {
                return false;
            }
            if (!mayHaveWork(*type.periodic, *connection_)) {
                type.nextLook = Clock::now() + type.periodic->interval;
                return false;
            }
            type.nextLook = {};
        }
        if (woken) {
            store::hastenJobs(*connection_, type.rules.type);
        }
        return true;
    }

    void claimDueJobs() {
        std::vector<std::string> wanted;
        for (auto& [name, type] : types_) {
            if (wantsWork(type)) {
                wanted.push_back(name);
            }
        }
        for (const store::DueJob& due : store::dueJobs(*connection_, wanted)) {
            JobType& type = types_.at(due.type);
            if (type.running >= type.rules.parallel) {
                wake({}); // its backlog may be hiding other types' jobs
            } else if (const auto lease = store::claimJob(*connection_, due.lease, term_)) {
                startWorker(type, *lease);
            }
        }
    }

    void startWorker(JobType& type, const Lease& lease) {
        Worker& worker = workers_.emplace_back();
        worker.type = &type;
        worker.lease = lease;
        worker.renewed = Clock::now();
        if (!spare_.empty()) {
            worker.connection = std::move(spare_.back());
            spare_.pop_back();
        }
        ++type.running;
        worker.thread = std::jthread([this, &worker](const std::stop_token& stop) {
            work(worker, stop);
            worker.ended = true;
            wake({});
        });
    }

    /// Reads the job, on a new connection if the database has dropped the idle one.
    Job load(Worker& worker) const {
        try {
            if (worker.connection) {
                return store::findJob(*worker.connection, worker.lease.job).value();
            }
        } catch (const store::DatabaseError& error) {
            qCDebug(jobsLog, "Connecting again: %s", error.what());
        }
        worker.connection = std::make_unique<store::Connection>(address_);
        return store::findJob(*worker.connection, worker.lease.job).value();
    }

    void work(Worker& worker, const std::stop_token& stop) const {
        try {
            Job job = load(worker);
            Run run(std::move(job), worker.lease, *worker.connection, stop);
            const store::JobEnding ending = perform(*worker.type, run);
            if (ending.error) {
                // The old one may be broken, or inside a transaction.
                worker.connection = std::make_unique<store::Connection>(address_);
            }
            store::endRun(*worker.connection, worker.lease, ending);
        } catch (const std::exception& error) {
            qCWarning(jobsLog, "Job %s will run again when its lease ends: %s", worker.type->rules.type.c_str(),
                      error.what());
            worker.connection.reset();
        }
    }

    const store::Address address_;
    const Milliseconds poll_;
    const Milliseconds term_;
    std::map<std::string, JobType> types_;
    std::unique_ptr<store::Connection> connection_;
    std::vector<std::unique_ptr<store::Connection>> spare_;
    std::list<Worker> workers_;
    Clock::time_point nextClockCheck_;

    std::mutex mutex_;
    std::condition_variable_any wakeUp_;
    std::set<std::string> woken_;
    std::jthread thread_;
};

Runner::Runner(store::Address address, const Schedule& schedule)
    : dispatcher_(std::make_unique<Dispatcher>(std::move(address), schedule)) {}

Runner::~Runner() = default;

void Runner::wake(const std::string& name) {
    dispatcher_->wake(name);
}

} // namespace counterfoil::jobs
