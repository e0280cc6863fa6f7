#include "core/store/staff/jobs.h"

#include "core/values/words.h"

namespace counterfoil::store {
namespace {

Sql databaseClock(std::chrono::milliseconds ahead = {}) {
    return Sql("(TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(3)) DIV 1000 + ?)", ahead.count());
}

bool updateIfHeld(Connection& connection, const Lease& lease, const Sql& assignments) {
    return connection.execute(Sql("UPDATE jobs SET beats = beats + 1? WHERE id = ? AND fence = ? AND state = 'running'",
                                  assignments, lease.job, lease.fence)) == 1;
}

} // namespace

Job readJob(Result& row) {
    Job job;
    std::string state;
    std::optional<std::string> error;
    row.read(job.id, job.type, job.key, job.payload, state, job.tries, job.progress.done, job.progress.total, error,
             job.createdAt, job.endedAt);
    job.state = enumOf<JobState>(jobStateWords, state).value();
    if (error) {
        job.error = Message::fromStored(*error);
    }
    return job;
}

JobId enqueueJob(Connection& connection, const NewJob& job) {
    const Sql start = job.held ? Sql("'held', NULL") : Sql("'queued', ?", databaseClock(job.delay));
    return connection
        .value<JobId>(Sql("INSERT INTO jobs (type, job_key, lane, payload, state, due_at, created_at) "
                          "VALUES (?, ?, ?, ?, ?, ?) ON DUPLICATE KEY UPDATE id = id;"
                          "SELECT id FROM jobs WHERE type = ? AND job_key = ?",
                          job.type, job.key, job.lane, job.payload, start, now(), job.type, job.key))
        .value();
}

std::optional<Job> findJob(Connection& connection, JobId id) {
    return connection.first(Sql("SELECT ? FROM jobs j WHERE j.id = ?", Sql(jobColumns), id), readJob);
}

bool releaseJob(Connection& connection, JobId id) {
    return connection.execute(Sql("UPDATE jobs SET state = 'queued', due_at = ? WHERE id = ? AND state = 'held'",
                                  databaseClock(), id)) == 1;
}

bool cancelJob(Connection& connection, JobId id) {
    return connection.execute(Sql("UPDATE jobs SET state = 'cancelled', due_at = NULL, ended_at = ?, fence = fence + 1 "
                                  "WHERE id = ? AND ended_at IS NULL",
                                  now(), id)) == 1;
}

void hastenJobs(Connection& connection, const std::string& type) {
    connection.execute(Sql("UPDATE jobs SET due_at = ? WHERE type = ? AND due_at > ? AND state = 'queued'",
                           databaseClock(), type, databaseClock()));
}

void endOverlongWaits(Connection& connection, const std::string& type, std::chrono::milliseconds longest,
                      std::chrono::milliseconds longestAfterError) {
    connection.execute(Sql("UPDATE jobs SET due_at = ? WHERE type = ? AND due_at > ? "
                           "AND (error IS NULL OR state = 'running' OR due_at > ?)",
                           databaseClock(), type, databaseClock(longest), databaseClock(longestAfterError)));
}

std::vector<DueJob> dueJobs(Connection& connection, const std::vector<std::string>& types) {
    const Sql sql(
        "SELECT type, id, fence FROM jobs j WHERE type IN (?) AND due_at <= ? AND (lane IS NULL OR NOT EXISTS "
        "(SELECT 1 FROM jobs other WHERE other.type = j.type AND other.lane = j.lane "
        "AND other.ended_at IS NULL AND other.state <> 'held' AND other.id < j.id)) ORDER BY due_at, id LIMIT 32",
        types, databaseClock());
    return connection.all(sql, [](Result& row) {
        DueJob job;
        row.read(job.type, job.lease.job, job.lease.fence);
        return job;
    });
}

std::optional<Lease> claimJob(Connection& connection, const Lease& seen, std::chrono::milliseconds term) {
    const Sql claim("UPDATE jobs SET state = 'running', fence = fence + 1, tries = tries + 1, due_at = ? "
                    "WHERE id = ? AND fence = ? AND due_at <= ?",
                    databaseClock(term), seen.job, seen.fence, databaseClock());
    return connection.execute(claim) == 1 ? std::optional(Lease{seen.job, seen.fence + 1}) : std::nullopt;
}

bool renewLease(Connection& connection, const Lease& lease, std::chrono::milliseconds term) {
    return updateIfHeld(connection, lease, Sql(", due_at = ?", databaseClock(term)));
}

void holdLease(Connection& connection, const Lease& lease, const std::optional<Progress>& progress) {
    const Sql noted = progress ? Sql(", done = ?, total = ?, tries = 1", progress->done, progress->total) : Sql();
    if (!updateIfHeld(connection, lease, noted)) {
        throw LeaseLost();
    }
}

void commitUnderLease(Connection& connection, const Lease& lease, const std::optional<Progress>& progress,
                      const std::function<void(Connection&)>& writes) {
    // The short time-out frees this transaction's locks if the process stalls in it.
    connection.execute(Sql("SET SESSION wait_timeout = 10; BEGIN"));
    try {
        writes(connection);
        holdLease(connection, lease, progress); // last, so that the job's row is locked only for the commit
    } catch (...) {
        connection.execute(Sql("ROLLBACK; SET SESSION wait_timeout = DEFAULT"));
        throw;
    }
    connection.execute(Sql("COMMIT; SET SESSION wait_timeout = DEFAULT"));
}

void endRun(Connection& connection, const Lease& lease, const JobEnding& ending) {
    const auto error = ending.error ? std::optional(ending.error->stored()) : std::nullopt;
    Sql assignments(", state = ?, error = ?", wordOf(ending.state), error);
    if (ending.state != JobState::Queued) {
        assignments.add(", due_at = NULL, ended_at = ?", now());
    } else {
        assignments.add(", due_at = ?, tries = IF(?, tries, 0)", databaseClock(ending.delay),
                        static_cast<int>(ending.error.has_value()));
    }
    updateIfHeld(connection, lease, assignments);
}

} // namespace counterfoil::store
