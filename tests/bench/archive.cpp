#include "tests/bench/archive.h"

#include "core/backup/archive/archive_reader.h"
#include "tests/bench/rig.h"

#include <fstream>
#include <future>
#include <thread>

namespace counterfoil::bench {
namespace {

/// Of the only book in the archive.
backup::Reach newestReach(const std::filesystem::path& archive) {
    const std::filesystem::path book = *std::filesystem::directory_iterator(archive);
    for (const std::int64_t number : backup::copiesIn(book)) {
        const auto last = backup::openLastSegment(backup::copyFolder(book, number));
        if (last && last->reader.watermark().reach.whole) {
            return last->reader.watermark().reach;
        }
    }
    return {};
}

void awaitArchived(const std::filesystem::path& archive) {
    const Instant start = now();
    while (newestReach(archive).at < start) {
        if (now() - start > test::patience) {
            throw std::runtime_error("The archive does not catch up.");
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
}

/// Runs the load, and raises `lag` to the most that the loss of the disk would have cost meanwhile.
Tally runWatchingLag(const Rig& rig, const Load& load, const Traffic& traffic, const std::string& archive,
                     Seconds& lag) {
    auto running = std::async(std::launch::async, [&] { return rig.run(load, traffic); });
    while (running.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
        lag = std::max<Seconds>(lag, now() - newestReach(archive).at);
    }
    return running.get();
}

/// The peak is the command's and its database's together.
Cost restoreCost(const std::string& source, const std::filesystem::path& folder,
                 const std::filesystem::path& program = test::counterfoilProgram()) {
    Cost cost;
    std::array<std::int64_t, 2> peaks{};
    cost.elapsed = timed([&] {
        test::Process process(program, {"restore", source, "--data", folder, "--json"});
        for (; process.running(); std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
            pid_t database = 0;
            std::ifstream(folder / "database/mariadbd.pid") >> database;
            peaks = {std::max(peaks[0], peakMemory(process.pid())), std::max(peaks[1], peakMemory(database))};
        }
        const test::Ran ran = process.wait();
        if (!ran.ok()) {
            throw std::runtime_error(ran.err);
        }
        cost.output = ran.out;
    });
    cost.peakBytes = peaks[0] + peaks[1];
    std::filesystem::remove_all(folder);
    return cost;
}

} // namespace

void measureArchive(const Settings& settings, Findings& findings) {
    Rig plain(settings.folder);
    Rig rig(settings.folder);
    const std::string archive = rig.scratch("archive");
    rig.restart({"--archive", archive});
    awaitArchived(archive);
    // So that both start with empty caches.
    plain.restart();

    Seconds lag{};
    for (const bool inBatches : {false, true}) {
        const Load load{inBatches ? batchConnections : usualConnections, settings.period};
        const auto trafficOf = [&](Rig& one) { return inBatches ? one.batches() : one.singles(one.shop()); };
        std::vector<Tally> without;
        std::vector<Tally> with;
        // They take turns, so that a change in the machine's speed strikes both.
        for (int round = 0; round < settings.rounds; ++round) {
            without.push_back(plain.run(load, trafficOf(plain)));
            with.push_back(runWatchingLag(rig, load, trafficOf(rig), archive, lag));
            awaitArchived(archive);
        }
        const std::string name = inBatches ? "batches" : "single transfers";
        const Tally usual = median(without);
        const Tally ours = median(with);
        findings.shapes.rows.push_back({name + " with an archive, against without", figure(ours.rate()),
                                        figure(usual.rate()), figure(ours.rate() / usual.rate(), 2)});
        findings.addCpu(name + " without an archive", usual);
        findings.addCpu(name + " with an archive", ours);
    }
    rig.audit();

    const backup::Reach reach = newestReach(archive);
    const auto vouchers = static_cast<double>(reach.seq.value);
    Sheet& sheet = findings.strain;
    sheet.rows.push_back({"the most that the archive was behind", figure(lag.count(), 1) + " s", "5 s"});
    sheet.rows.push_back(
        {"the archive's bytes for a voucher", figure(static_cast<double>(reach.bytes) / vouchers), ""});
    rig.command({"backup", rig.scratch("backup")});
    for (const char* source : {"archive", "backup"}) {
        const Cost cost = restoreCost(rig.scratch(source), rig.scratch("restored"));
        if (json::parse(cost.output).at("seq") != reach.seq.value) {
            throw std::runtime_error("A restore lacks vouchers: " + cost.output);
        }
        sheet.rows.push_back({"restoring " + figure(vouchers) + " vouchers from the " + source + "; peak memory",
                              figure(cost.elapsed.count(), 1) + " s; " + inMegabytes(cost.peakBytes), ""});
    }
}

void measureRestore(const Settings& settings, Findings& findings) {
    const std::int64_t vouchers = std::min<std::int64_t>(settings.largeBookVouchers, 3'000'000);
    const auto measure = [&](const std::filesystem::path& program, const std::string& whose) {
        Rig rig(settings.folder, {"init"}, program);
        rig.run({.connections = batchConnections, .requests = vouchers / batchSize}, rig.batches());
        rig.audit();
        // So that the server is idle from here on, and the backup holds every index.
        rig.command({"summarise"});
        const std::string file = rig.scratch("backup");
        const Seconds saved = rig.command({"backup", file}).elapsed;
        const Cost cost = restoreCost(file, rig.scratch("restored"), program);
        const std::string book = figure(static_cast<double>(vouchers)) + " vouchers" + whose;
        findings.strain.rows.push_back({"`backup` of " + book + "; its size",
                                        figure(saved.count(), 1) + " s; " +
                                            inMegabytes(static_cast<std::int64_t>(std::filesystem::file_size(file))),
                                        ""});
        findings.strain.rows.push_back({"`restore` of that; peak memory",
                                        figure(cost.elapsed.count(), 1) + " s; " + inMegabytes(cost.peakBytes), ""});
    };
    measure(test::counterfoilProgram(), "");
    if (settings.against) {
        measure(*settings.against, ", by the other version");
    }
}

} // namespace counterfoil::bench
