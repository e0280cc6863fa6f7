#include "core/store/staff/jobs.h"
#include "core/values/problem.h"
#include "server/jobs/runner.h"
#include "tests/runner/suite.h"
#include "tests/support/test_book.h"

#include <atomic>
#include <mutex>
#include <thread>

namespace counterfoil::test {

class JobsTest : public QObject {
    Q_OBJECT

    using Milliseconds = std::chrono::milliseconds;
    using Sql = store::Sql;

    std::optional<TestBook> book_;

    store::Connection& sql() { return book_->sql(); }
    Job job(JobId id) { return store::findJob(sql(), id).value(); }
    int count(const Sql& query) { return sql().value<int>(query).value(); }

    jobs::Runner runner(jobs::Schedule schedule) {
        schedule.poll = Milliseconds(5);
        return {book_->home().address(), schedule};
    }

    static void note(jobs::Run& run, const std::string& text) {
        run.commit(
            [&](store::Connection& connection) { connection.execute(Sql("INSERT INTO notes VALUES (?)", text)); });
    }

    static void await(const std::function<bool()>& condition) {
        while (!condition()) {
            std::this_thread::sleep_for(Milliseconds(2));
        }
    }

private slots:
    void initTestCase() {
        book_.emplace();
        sql().execute(Sql("CREATE TABLE notes (text VARBINARY(64))"));
    }

    void init() { sql().execute(Sql(store::SqlText::unnoted("DELETE FROM notes; DELETE FROM jobs"))); }

    void runsEachJobOnceAmongSeveralRunners() {
        for (int round = 0; round < 120; ++round) {
            store::enqueueJob(sql(), {.type = "note", .key = std::to_string(round % 60)});
        }
        const jobs::Schedule schedule{
            .queued = {{.type = "note", .handler = [](jobs::Run& run) { note(run, run.job().key); }, .parallel = 3}},
            .lease = patience};
        const std::array runners{runner(schedule), runner(schedule), runner(schedule)};
        QTRY_COMPARE_WITH_TIMEOUT(count(Sql("SELECT COUNT(*) FROM jobs WHERE state = 'done'")), 60, patienceMs);
        QCOMPARE(count(Sql("SELECT COUNT(*) FROM notes")), 60);
        QCOMPARE(count(Sql("SELECT COUNT(DISTINCT text) FROM notes")), 60);
    }

    void runsALaneInOrder() {
        std::mutex mutex;
        std::string order;
        JobId last;
        for (const char* key : {"a", "b", "c", "d", "e"}) {
            last = store::enqueueJob(sql(), {.type = "lane", .key = key, .lane = "one"});
        }
        const auto handler = [&](jobs::Run& run) {
            for (int half = 0; half < 2; ++half) {
                note(run, "work");
                const std::scoped_lock lock(mutex);
                order += run.job().key;
            }
        };
        const auto running =
            runner({.queued = {{.type = "lane", .handler = handler, .parallel = 4}}, .lease = patience});
        QTRY_COMPARE_WITH_TIMEOUT(job(last).state, JobState::Done, patienceMs);
        QCOMPARE(order, "aabbccddee");
    }

    void neverOverlapsAPeriodicJob() {
        std::atomic<int> inside = 0;
        std::atomic<int> overlaps = 0;
        std::atomic<int> runs = 0;
        const auto handler = [&](jobs::Run& run) {
            overlaps += inside++;
            note(run, "tick");
            --inside;
            ++runs;
        };
        const jobs::Schedule schedule{.periodic = {{"tick", Milliseconds(1), handler}}, .lease = patience};
        const std::array runners{runner(schedule), runner(schedule), runner(schedule)};
        QTRY_VERIFY_WITH_TIMEOUT(runs >= 30, patienceMs);
        QCOMPARE(overlaps, 0);
    }

    void wakesAPeriodicJobAheadOfItsInterval() {
        std::atomic<int> runs = 0;
        auto running = runner({.periodic = {{"daily", std::chrono::hours(24), [&](jobs::Run&) { ++runs; }}}});
        QTRY_COMPARE_WITH_TIMEOUT(runs, 1, patienceMs);
        running.wake("daily");
        QTRY_COMPARE_WITH_TIMEOUT(runs, 2, patienceMs);
    }

    void runsAPeriodicJobAfterTheClockHasSteppedBack() {
        store::enqueueJob(sql(), {.type = "tick", .delay = std::chrono::hours(24)});
        const auto ticking =
            runner({.periodic = {{"tick", std::chrono::hours(1), [](jobs::Run& run) { note(run, "tick"); }}}});
        QTRY_COMPARE_WITH_TIMEOUT(count(Sql("SELECT COUNT(*) FROM notes")), 1, patienceMs);
    }

    void runsQueuedJobsAfterTheClockHasSteppedBack() {
        for (const char* key : {"queued", "running", "waits after an error"}) {
            store::enqueueJob(sql(), {.type = "note", .key = key, .delay = std::chrono::minutes(8)});
        }
        sql().execute(Sql("UPDATE jobs SET state = 'running' WHERE job_key = 'running';"
                          "UPDATE jobs SET error = 'It failed.' WHERE job_key <> 'queued'"));
        const auto noting = runner({.queued = {{"note", [](jobs::Run& run) { note(run, run.job().key); }}}});
        QTRY_COMPARE_WITH_TIMEOUT(count(Sql("SELECT COUNT(*) FROM jobs WHERE state = 'done'")), 2, patienceMs);
        QCOMPARE(count(Sql("SELECT fence FROM jobs WHERE job_key = 'waits after an error'")), 0);
    }

    void writesNothingWhileThereIsNoWork() {
        std::atomic<int> looks = 0;
        const auto running = runner({.periodic = {{"idle", Milliseconds(1), [](jobs::Run& run) { note(run, "ran"); },
                                                   [&](store::Connection&) { return ++looks < 0; }}}});
        QTRY_VERIFY_WITH_TIMEOUT(looks > 10, patienceMs);
        QCOMPARE(count(Sql("SELECT fence + beats FROM jobs WHERE type = 'idle'")), 0);
    }

    void aJobThatCannotLookForWorkStopsNoOther() {
        const auto look = [](store::Connection&) -> bool {
            throw store::DatabaseError(store::DatabaseError::Cause::Damaged, "a bad page");
        };
        const JobId other = store::enqueueJob(sql(), {.type = "note"});
        const auto running =
            runner({.periodic = {{"broken", Milliseconds(1), [&](jobs::Run& run) { look(run.connection()); }, look}},
                    .queued = {{.type = "note", .handler = [](jobs::Run& run) { note(run, "ran"); }}},
                    .lease = patience});
        QTRY_COMPARE_WITH_TIMEOUT(job(other).state, JobState::Done, patienceMs);
        const Sql reported("SELECT COUNT(*) FROM jobs WHERE type = 'broken' AND error LIKE '%a bad page%'");
        QTRY_COMPARE_WITH_TIMEOUT(count(reported), 1, patienceMs);
    }

    void refusesTheWriteOfARunThatWasTakenOver() {
        const JobId id = store::enqueueJob(sql(), {.type = "stall"});
        std::atomic<bool> stalled = false;
        std::atomic<bool> resumed = false;
        std::atomic<bool> refused = false;
        const auto stall = [&](jobs::Run& run) {
            try {
                run.commit([&](store::Connection& connection) {
                    connection.execute(Sql("INSERT INTO notes VALUES ('stale')"));
                    stalled = true;
                    await([&] { return resumed || run.stopping(); });
                });
            } catch (const store::LeaseLost&) {
                refused = true;
            }
        };
        const auto first = runner({.queued = {{"stall", stall}}, .lease = std::chrono::hours(1)});
        QTRY_VERIFY_WITH_TIMEOUT(stalled, patienceMs);
        sql().execute(Sql("UPDATE jobs SET due_at = 0"));
        const auto second = runner({.queued = {{"stall", [](jobs::Run& run) { note(run, "fresh"); }}}});
        QTRY_COMPARE_WITH_TIMEOUT(job(id).state, JobState::Done, patienceMs);
        resumed = true;
        QTRY_VERIFY_WITH_TIMEOUT(refused, patienceMs);
        QCOMPARE(sql().value<std::string>(Sql("SELECT GROUP_CONCAT(text) FROM notes")), "fresh");
    }

    void renewsItsLeaseAndStopsWhenCancelled() {
        const JobId id = store::enqueueJob(sql(), {.type = "long"});
        std::atomic<bool> stopped = false;
        const auto handler = [&](jobs::Run& run) {
            await([&] { return run.stopping(); });
            stopped = true;
        };
        const auto running = runner({.queued = {{"long", handler}}, .lease = Milliseconds(40)});
        QTRY_VERIFY_WITH_TIMEOUT(count(Sql("SELECT beats FROM jobs")) > 3, patienceMs);
        QVERIFY(!stopped);
        QVERIFY(store::cancelJob(sql(), id));
        QTRY_VERIFY_WITH_TIMEOUT(stopped, patienceMs);
        QCOMPARE(job(id).state, JobState::Cancelled);
        QVERIFY(!store::cancelJob(sql(), id));
    }

    void handsAJobBackAtShutdownWithItsProgress() {
        const JobId id = store::enqueueJob(sql(), {.type = "half"});
        {
            const auto handler = [](jobs::Run& run) {
                run.commit(Progress{5, 10});
                await([&] { return run.stopping(); });
            };
            const auto running = runner({.queued = {{"half", handler}}, .lease = std::chrono::hours(1)});
            QTRY_COMPARE_WITH_TIMEOUT(job(id).progress.done, 5, patienceMs);
        }
        QCOMPARE(job(id).state, JobState::Queued);
        const auto next = runner(
            {.queued = {{"half", [](jobs::Run& run) { run.commit(Progress{run.job().progress.done + 5, 10}); }}}});
        QTRY_COMPARE_WITH_TIMEOUT(job(id).state, JobState::Done, patienceMs);
        QCOMPARE(job(id).progress.done, 10);
    }

    void retriesOnlyWhatARepeatCanMend() {
        const JobId flaky = store::enqueueJob(sql(), {.type = "try", .key = "flaky"});
        const JobId broken = store::enqueueJob(sql(), {.type = "try", .key = "broken"});
        const JobId wrong = store::enqueueJob(sql(), {.type = "try", .key = "wrong"});
        const auto handler = [](jobs::Run& run) {
            if (run.job().key != "flaky" || run.job().tries < 3) {
                throw Failure(run.job().key == "wrong" ? Code::InvalidRequest : Code::Unavailable, "No luck.");
            }
        };
        const auto running =
            runner({.queued = {{.type = "try", .handler = handler, .maxTries = 4, .firstRetry = Milliseconds(20)}}});
        QTRY_COMPARE_WITH_TIMEOUT(count(Sql("SELECT COUNT(*) FROM jobs WHERE ended_at IS NULL")), 0, patienceMs);
        QCOMPARE(std::pair(job(flaky).state, job(flaky).tries), std::pair(JobState::Done, 3));
        QCOMPARE(std::pair(job(wrong).state, job(wrong).tries), std::pair(JobState::Failed, 1));
        QCOMPARE(std::pair(job(broken).state, job(broken).tries), std::pair(JobState::Failed, 4));
        QCOMPARE(job(broken).error.value().english(), "No luck.");
        QVERIFY(*job(broken).endedAt - job(broken).createdAt >= Milliseconds(20 + 40 + 80));
    }
};

COUNTERFOIL_SUITE(JobsTest)

} // namespace counterfoil::test

#include "jobs_test.moc"
