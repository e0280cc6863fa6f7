#pragma once

#include "core/model/job.h"
#include "core/store/engine/connection.h"

#include <functional>
#include <vector>

/// Leases are timed by the database's clock, so the servers' clocks need not agree.
namespace counterfoil::store {

/// What readJob reads, from `jobs j`.
inline constexpr SqlText jobColumns = "j.id, j.type, j.job_key, j.payload, j.state, j.tries, j.done, j.total, j.error, "
                                      "j.created_at, j.ended_at";
Job readJob(Result& row);

/// Joins the caller's transaction, if there is one. Returns the job that has this type and key, new or not.
JobId enqueueJob(Connection& connection, const NewJob& job);
std::optional<Job> findJob(Connection& connection, JobId id);
/// False if the job was not held.
bool releaseJob(Connection& connection, JobId id);
/// A running job loses its lease. False if the job had ended.
bool cancelJob(Connection& connection, JobId id);
/// Makes a type's waiting jobs due now.
void hastenJobs(Connection& connection, const std::string& type);
/// Makes a type's jobs due now if they would wait longer than they can have been told to, since the clock stepped back.
void endOverlongWaits(Connection& connection, const std::string& type, std::chrono::milliseconds longest,
                      std::chrono::milliseconds longestAfterError);

/// The longest-waiting jobs that are due or whose lease has run out, each with its present fencing number.
struct DueJob {
    std::string type;
    Lease lease;
};
std::vector<DueJob> dueJobs(Connection& connection, const std::vector<std::string>& types);

/// Empty if another runner was first.
std::optional<Lease> claimJob(Connection& connection, const Lease& seen, std::chrono::milliseconds term);
bool renewLease(Connection& connection, const Lease& lease, std::chrono::milliseconds term);

/// The job was cancelled or taken over.
class LeaseLost : public std::runtime_error {
public:
    LeaseLost() : std::runtime_error("The job was cancelled, or another runner has taken it over.") {}
};

/// Inside a transaction: throws LeaseLost, or notes the progress and keeps the job from changing hands until the
/// commit.
void holdLease(Connection& connection, const Lease& lease, const std::optional<Progress>& progress);

/// Runs the writes and holdLease in a transaction of their own.
void commitUnderLease(Connection& connection, const Lease& lease, const std::optional<Progress>& progress,
                      const std::function<void(Connection&)>& writes);

/// How a run ended. Nothing is written if the lease was lost.
struct JobEnding {
    JobState state = JobState::Done;
    /// For a job that is queued again.
    std::chrono::milliseconds delay{0};
    std::optional<Message> error;
};
void endRun(Connection& connection, const Lease& lease, const JobEnding& ending);

} // namespace counterfoil::store
