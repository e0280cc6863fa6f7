#pragma once

#include "core/values/ids.h"
#include "core/values/time.h"

#include <array>
#include <optional>
#include <string>

namespace counterfoil {

using JobId = Strong<struct JobIdTag, std::int64_t>;

enum class JobState { Held, Queued, Running, Done, Failed, Cancelled };

inline constexpr std::array<std::string_view, 6> jobStateWords{"held", "queued", "running",
                                                               "done", "failed", "cancelled"};

inline std::string_view wordOf(JobState state) {
    return jobStateWords.at(static_cast<std::size_t>(state));
}

struct NewJob {
    std::string type;
    /// A type has one job for each key, so queueing the same work twice is harmless.
    std::string key;
    std::string payload;
    /// Jobs of one type in the same lane run one at a time, in the order in which they were queued.
    std::optional<std::string> lane;
    std::chrono::milliseconds delay{0};
    /// Waits until it is released.
    bool held = false;
};

struct Progress {
    std::int64_t done = 0;
    std::int64_t total = 0;
};

struct Job {
    JobId id;
    std::string type;
    std::string key;
    std::string payload;
    JobState state = JobState::Queued;
    /// How often it has been started since it last made progress.
    int tries = 0;
    Progress progress;
    /// Why its last run failed.
    std::optional<Message> error;
    Instant createdAt;
    std::optional<Instant> endedAt;
};

/// The right to run a job, until another takes the job over under a higher fencing number.
struct Lease {
    JobId job;
    std::int64_t fence = 0;
};

} // namespace counterfoil
