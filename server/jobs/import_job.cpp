#include "server/jobs/import_job.h"

#include "core/imports/chunk.h"
#include "core/store/imports.h"
#include "core/store/merchants.h"

#include <future>

namespace counterfoil::jobs {
namespace {

void runImport(posting::Book& book, Run& run) {
    store::Connection& db = run.connection();
    const Import import = store::requireImport(db, std::nullopt, run.job().id);
    const std::string bytes = store::readImportFile(db, run.job().id);
    imports::ImportFile file(bytes, import.order, book.info(),
                             [&db](const MerchantCode& code) { return store::requireMerchant(db, code).id; });
    Progress progress{import.job.progress.done, file.rows()};
    file.skip(progress.done);

    // The next chunk is read while this one commits, but is not sent before: it must not pass one that failed.
    std::future<void> committed = std::async(std::launch::deferred, [] {});
    while (progress.done < progress.total && !run.stopping()) {
        posting::Change chunk = imports::nextChunk(file, import, run.lease(), progress);
        committed.get();
        committed = std::async(std::launch::async, &posting::Book::submitAndWait, &book, std::move(chunk));
    }
    committed.get();
}

} // namespace

Queued importJob(posting::Book& book) {
    return {.type = importJobType,
            .handler = [&book](Run& run) { runImport(book, run); },
            .parallel = 2,
            .maxTries = 20,
            .longestRetry = std::chrono::minutes(1)};
}

} // namespace counterfoil::jobs
