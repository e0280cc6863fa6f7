#include "core/office/engine/tasks.h"

#include "core/model/wire.h"
#include "core/office/engine/task_work.h"
#include "core/store/staff/jobs.h"
#include "core/store/staff/staff_log.h"
#include "core/store/staff/task_files.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

constexpr std::size_t maxTasksPerUser = 10;

Job ownTask(store::Connection& db, const Actor& actor, JobId id) {
    for (Job& task : store::tasksOf(db, actor.name)) {
        if (task.id == id) {
            return std::move(task);
        }
    }
    throw Failure(Code::NotFound, Message::of("You have no task %1.", id.value));
}

void makeRoomForTask(store::Connection& db, const std::vector<Job>& tasks) {
    if (tasks.size() < maxTasksPerUser) {
        return;
    }
    const auto ended = std::ranges::find_if(tasks, [](const Job& task) { return task.endedAt.has_value(); });
    if (ended == tasks.end()) {
        throw Failure(Code::Overloaded,
                      Message::of("You have %1 tasks under way; wait for one, or cancel it.", maxTasksPerUser));
    }
    store::deleteTask(db, ended->id);
}

} // namespace

JobId startTask(posting::Book& book, const Actor& actor, const TaskOrder& order) {
    planTask(actor, order.kind, order.options);
    const NewJob job{store::taskJobType, order.key, taskPayload(actor, order.kind, order.options), actor.name};
    return book.withConnection([&](store::Connection& db) {
        const std::vector<Job> tasks = store::tasksOf(db, actor.name);
        if (const auto same = std::ranges::find(tasks, job.key, &Job::key); same != tasks.end()) {
            return same->id;
        }
        store::begin(db);
        makeRoomForTask(db, tasks);
        const JobId id = store::enqueueJob(db, job);
        // Even an empty file has one part.
        for (std::size_t at = 0; at == 0 || at < order.input.size(); at += store::taskFilePartBytes) {
            store::saveTaskPart(db, id, store::TaskFile::Input,
                                static_cast<std::int64_t>(at / store::taskFilePartBytes),
                                order.input.substr(at, store::taskFilePartBytes));
        }
        json::object details = order.options;
        details.erase("labels");
        details.erase("language");
        store::appendStaffLog(db, {.at = now(),
                                   .actor = actor.name,
                                   .action = order.kind + "_started",
                                   .subject = Message::of("task %1", id.value),
                                   .details = json::serialize(details)});
        store::commit(db);
        return id;
    });
}

json::object readTask(posting::Book& book, const Actor& actor, JobId id) {
    return book.withConnection([&](store::Connection& db) {
        const Job task = ownTask(db, actor, id);
        json::object shown{{"id", id.value},
                           {"kind", json::parse(task.payload).at("kind")},
                           {"state", wordOf(task.state)},
                           {"done", task.progress.done},
                           {"total", task.progress.total}};
        if (task.state == JobState::Failed) {
            putMessage(shown, "error", task.error.value_or(Message()));
        }
        if (task.state == JobState::Done) {
            requireStillAllowed(db, task);
            shown["result"] = json::parse(store::findTaskPart(db, id, store::TaskFile::Result, 0).value());
        }
        return shown;
    });
}

std::string readTaskFile(posting::Book& book, const Actor& actor, JobId id, std::int64_t part) {
    return book.withConnection([&](store::Connection& db) {
        const Job task = ownTask(db, actor, id);
        requireStillAllowed(db, task);
        auto bytes =
            task.state == JobState::Done ? store::findTaskPart(db, id, store::TaskFile::Output, part) : std::nullopt;
        if (!bytes) {
            throw Failure(Code::NotFound, Message::of("The task has made no part %1 of a file.", part));
        }
        return std::move(*bytes);
    });
}

void cancelTask(posting::Book& book, const Actor& actor, JobId id) {
    book.withConnection([&](store::Connection& db) { store::cancelJob(db, ownTask(db, actor, id).id); });
}

} // namespace counterfoil::office
