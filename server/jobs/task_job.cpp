#include "server/jobs/task_job.h"

#include "core/office/engine/task_work.h"
#include "core/store/staff/task_files.h"
#include "core/tables/output_file.h"
#include "core/values/message.h"

namespace counterfoil::jobs {
namespace {

constexpr qint64 maxTaskOutputBytes = qint64{1} << 30;

/// Unwinds a task that is to stop.
struct TaskStopped {};

void fetchTaskInput(Run& run, const std::filesystem::path& path) {
    tables::OutputFile file(path);
    for (std::int64_t part = 0;
         const auto bytes = store::findTaskPart(run.connection(), run.job().id, store::TaskFile::Input, part); ++part) {
        file.write(*bytes);
    }
    file.commit();
}

void storeTaskOutput(Run& run, const std::filesystem::path& path, json::object& result) {
    const auto file = tables::openInput(path);
    if (file->size() > maxTaskOutputBytes) {
        throw Failure(Code::TooLarge,
                      Message::of("The file would be over 1 GiB; narrow it, or make it from the command line."));
    }
    std::int64_t parts = 0;
    for (; !file->atEnd(); ++parts) {
        const std::string bytes = file->read(store::taskFilePartBytes).toStdString();
        if (bytes.empty()) {
            throw std::runtime_error("A task's file cannot be read back: " + file->errorString().toStdString());
        }
        run.commit([&](store::Connection& db) {
            store::saveTaskPart(db, run.job().id, store::TaskFile::Output, parts, bytes);
        });
    }
    result["bytes"] = file->size();
    result["parts"] = parts;
}

void runTask(posting::Book& book, std::string_view signingSeed, Run& run) {
    const office::TaskWork work = office::planTask(run.connection(), run.job());
    auto notedAt = std::chrono::steady_clock::now();
    const auto progress = [&](std::int64_t done, std::int64_t total) {
        if (run.stopping()) {
            throw TaskStopped();
        }
        if (const auto time = std::chrono::steady_clock::now(); time - notedAt > std::chrono::milliseconds(300)) {
            office::requireStillAllowed(run.connection(), run.job());
            run.commit(Progress{done, total});
            notedAt = time;
        }
    };
    const tables::Scratch scratch;
    const office::TaskBench bench{book, signingSeed, scratch / "input", scratch / "output", progress};
    fetchTaskInput(run, bench.input);
    json::object result;
    try {
        result = work(bench);
    } catch (const TaskStopped&) {
        return;
    }
    if (std::filesystem::exists(bench.output)) {
        storeTaskOutput(run, bench.output, result);
    }
    run.commit([&](store::Connection& db) {
        store::saveTaskPart(db, run.job().id, store::TaskFile::Result, 0, json::serialize(result));
    });
}

} // namespace

Queued taskJob(posting::Book& book, std::string signingSeed) {
    return {.type = store::taskJobType,
            .handler = [&book, seed = std::move(signingSeed)](Run& run) { runTask(book, seed, run); },
            .parallel = 2,
            .maxTries = 3};
}

} // namespace counterfoil::jobs
