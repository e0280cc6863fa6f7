#include "server/jobs/import_job.h"

#include "core/imports/check.h"
#include "core/imports/chunk.h"
#include "core/office/ledger/imports.h"
#include "core/store/ledger/merchants.h"
#include "core/store/staff/imports.h"
#include "core/store/staff/jobs.h"

#include <future>

namespace counterfoil::jobs {
namespace {

constexpr int importsAtOnce = 2;

imports::Heartbeat heartbeatOf(const Run& run) {
    return [&run] {
        if (run.stopping()) {
            throw store::LeaseLost();
        }
    };
}

void keepCheck(store::Connection& db, const Import& import, const FileCheck& check) {
    store::begin(db);
    store::saveCheck(db, import.job.id, import.job.state, check);
    store::commit(db);
}

/// For a dry run, or for the approver of an import that is held.
void checkImport(posting::Book& book, Run& run, const Import& import, std::size_t memory) {
    FileCheck check;
    try {
        check = imports::checkFile(book, store::readImportFile(run.connection(), import.job.id), import.order,
                                   heartbeatOf(run), memory);
    } catch (const Failure& failure) {
        if (failure.problem().code != Code::InvalidRequest && failure.problem().code != Code::TooLarge) {
            throw;
        }
        check.error = failure.message();
    }
    keepCheck(run.connection(), import, check);
}

void postImport(posting::Book& book, Run& run, const Import& import) {
    store::Connection& db = run.connection();
    const std::string bytes = store::readImportFile(db, import.job.id);
    imports::ImportFile file(
        bytes, import.order, book.info(),
        [&db](const MerchantCode& code) { return store::requireMerchant(db, code).id; }, heartbeatOf(run));
    Progress progress{import.job.progress.done, file.rows()};
    if (progress.done == 0) {
        if (const FileCheck check = imports::readWhole(file, import.order); check.error) {
            keepCheck(db, import, check);
            return;
        }
    }
    file.restartAfter(progress.done);

    // The next chunk is read while this one commits, but is not sent before: it must not pass one that failed.
    std::future<void> committed = std::async(std::launch::deferred, [] {});
    while (progress.done < progress.total && !run.stopping()) {
        posting::Change chunk = imports::nextChunk(file, import, run.lease(), progress, office::requireImportsStaff);
        committed.get();
        committed = std::async(std::launch::async, &posting::Book::submitAndWait, &book, std::move(chunk));
    }
    committed.get();
}

void runImport(posting::Book& book, Run& run, std::size_t rehearsalMemory) {
    const auto checked = parseInteger(run.job().payload);
    const Import import =
        store::requireImport(run.connection(), std::nullopt, checked ? JobId(*checked) : run.job().id);
    if (!checked && !import.order.dryRun) {
        postImport(book, run, import);
    } else if (!checked || import.job.state == JobState::Held) {
        checkImport(book, run, import, rehearsalMemory);
    }
}

} // namespace

Queued importJob(posting::Book& book, std::size_t rehearsalBytes) {
    return {.type = importJobType,
            .handler = [&book, rehearsalBytes](Run& run) { runImport(book, run, rehearsalBytes / importsAtOnce); },
            .parallel = importsAtOnce,
            .maxTries = 20,
            .longestRetry = std::chrono::minutes(1)};
}

} // namespace counterfoil::jobs
