#pragma once

#include "core/audit/verify_book.h"
#include "core/model/job.h"
#include "core/office/engine/deed.h"

#include <filesystem>

namespace counterfoil::office {

/// What a task is given to work with.
struct TaskBench {
    posting::Book& book;
    std::string_view signingSeed;
    /// Exists if the user sent a file.
    std::filesystem::path input;
    std::filesystem::path output;
    audit::Progress progress;
};

/// Returns the result, and may write TaskBench::output.
using TaskWork = std::function<json::object(const TaskBench&)>;

/// Throws a Failure if the actor may not do this, or the options are wrong.
TaskWork planTask(const Actor& actor, const std::string& kind, const json::object& options);
/// The same for a task that was queued, by the role that its user has now.
TaskWork planTask(store::Connection& db, const Job& task);
/// Throws the Failure `forbidden` if the task's user could not start it now.
void requireStillAllowed(store::Connection& db, const Job& task);
std::string taskPayload(const Actor& actor, const std::string& kind, const json::object& options);

} // namespace counterfoil::office
