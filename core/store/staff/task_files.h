#pragma once

#include "core/model/job.h"
#include "core/store/engine/connection.h"

namespace counterfoil::store {

inline constexpr const char* taskJobType = "task";
inline constexpr std::size_t taskFilePartBytes = 1024 * 1024;
inline constexpr std::chrono::hours taskRetention{24};

/// What a user sent with a task, what it made for them, and its outcome as JSON.
enum class TaskFile { Input, Output, Result };

/// Parts are numbered from 0. Saving one again replaces it.
void saveTaskPart(Connection& db, JobId task, TaskFile file, std::int64_t part, std::string_view bytes);
std::optional<std::string> findTaskPart(Connection& db, JobId task, TaskFile file, std::int64_t part);

/// The tasks that a user still has, oldest first.
std::vector<Job> tasksOf(Connection& db, const std::string& user);
void deleteTask(Connection& db, JobId task);
/// Deletes one task that ended over taskRetention ago; call it until it returns 0.
std::int64_t pruneTasks(Connection& db, Instant now);

} // namespace counterfoil::store
