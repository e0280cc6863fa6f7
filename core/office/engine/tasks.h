#pragma once

#include "core/model/job.h"
#include "core/office/engine/deed.h"

// Long work that staff start from the desk: it runs as a job on any server, one at a time for each user, and only that
// user can follow it, cancel it or fetch its file.
namespace counterfoil::office {

inline constexpr std::size_t maxTaskInputBytes = 64 * 1024 * 1024;

struct TaskOrder {
    /// `export`, `print`, `pack`, `verify`, `reconcile` or `close`
    std::string kind;
    json::object options;
    /// The same key starts one task, however often it is sent.
    std::string key;
    /// A bill, or a pack to verify.
    std::string_view input;
};

/// Checks the role and the options, and queues the task.
JobId startTask(posting::Book& book, const Actor& actor, const TaskOrder& order);

/// As the staff API shows it. These three throw the Failure `not_found` for another user's task, and the first
/// two `forbidden` for what it made if the user's role no longer allows it.
json::object readTask(posting::Book& book, const Actor& actor, JobId id);
std::string readTaskFile(posting::Book& book, const Actor& actor, JobId id, std::int64_t part);
void cancelTask(posting::Book& book, const Actor& actor, JobId id);

} // namespace counterfoil::office
