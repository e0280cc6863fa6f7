#include "tests/bench/scenarios.h"

#include "tests/bench/archive.h"
#include "tests/bench/bank.h"
#include "tests/bench/bill.h"
#include "tests/bench/breadth.h"
#include "tests/bench/desk.h"
#include "tests/bench/marketplace.h"
#include "tests/bench/payout_run.h"
#include "tests/bench/production.h"
#include "tests/bench/recipe.h"
#include "tests/bench/rig.h"
#include "tests/bench/sales.h"
#include "tests/bench/searches.h"
#include "tests/bench/staff_lists.h"
#include "tests/bench/trades.h"

#include <algorithm>
#include <future>
#include <iostream>
#include <random>

namespace counterfoil::bench {
namespace {

Tally medianOfRounds(const Settings& settings, const std::function<Tally()>& measure) {
    std::vector<Tally> tallies(settings.rounds);
    std::ranges::generate(tallies, measure);
    return median(std::move(tallies));
}

Tally topRate(const Settings& settings, const Rig& rig, const Traffic& traffic) {
    return medianOfRounds(settings, [&] { return rig.run({usualConnections, settings.period}, traffic); });
}

std::string rateAgainst(const Tally& tally, const Tally& usual) {
    return figure(tally.rate()) + " a second, " + figure(100 * tally.rate() / usual.rate()) + "% of " +
           figure(usual.rate());
}

struct Race {
    std::string title;
    Shape shape;
    bool inBatches;
    std::string target;

    void operator()(const Settings& settings, Findings& findings) const {
        Recipe recipe(settings.folder, shape);
        std::pair<double, int> best;
        for (const int connections : {4, 16, 64}) {
            best = std::max(best, {recipe.run(connections, settings.period / 2).rate(), connections});
        }
        Rig rig(settings.folder);
        const Load load{inBatches ? batchConnections : usualConnections, settings.period};
        const Traffic traffic = inBatches ? rig.batches() : rig.singles(rig.shop(), shape);
        // They take turns, so that a change in the machine's speed strikes both.
        std::vector<Tally> recipeRounds;
        const Tally ours = medianOfRounds(settings, [&] {
            recipeRounds.push_back(recipe.run(best.second, settings.period));
            return rig.run(load, traffic);
        });
        const Tally theirs = median(recipeRounds);
        rig.audit();
        findings.rates.rows.push_back({title, figure(ours.rate()),
                                       figure(theirs.rate()) + " (" + std::to_string(best.second) + ")",
                                       figure(ours.rate() / theirs.rate(), 1) + "x", target});
        findings.addCpu(title, ours);
        if (shape == Shape::Spread && !inBatches) {
            findings.addCpu("the same, by the recipe", theirs);
        }
    }
};

void latencyAgainstLoad(const Settings& settings, Findings& findings) {
    Rig rig(settings.folder);
    const Traffic traffic = rig.singles(rig.shop());
    const double top = topRate(settings, rig, traffic).rate();
    const Tally lone = rig.run({1, settings.period}, traffic);
    findings.strain.rows.push_back({"a lone request: median; p99",
                                    inMilliseconds(lone.percentile(50)) + "; " + inMilliseconds(lone.percentile(99)),
                                    ""});
    for (const int percent : {10, 30, 50, 70, 90}) {
        const Load load{.connections = usualConnections, .duration = settings.period, .perSecond = top * percent / 100};
        const Tally tally = rig.run(load, traffic);
        const Seconds p99 = tally.percentile(99);
        findings.latencies.push_back({load.perSecond, tally.percentile(50), p99});
        if (percent == 50) {
            findings.strain.rows.push_back(
                {"p99 at half the top rate, on a fixed schedule",
                 inMilliseconds(p99) + ", " + figure(p99 / lone.percentile(99), 1) + "x a lone request's", "5x"});
        }
    }
    rig.audit();
}

void replayStorm(const Settings& settings, Findings& findings) {
    Rig rig(settings.folder);
    const Tally fresh = topRate(settings, rig, rig.singles(rig.shop()));
    // The first repeat of a voucher adds an attempt, and a later one only counts.
    const Tally few = topRate(settings, rig, rig.replays(std::min<std::int64_t>(1000, rig.transfersSent())));
    const Tally any = topRate(settings, rig, rig.replays(rig.transfersSent()));
    rig.audit();
    findings.strain.rows.push_back({"replays of 1,000 vouchers, against new ones", rateAgainst(few, fresh), "100%"});
    findings.strain.rows.push_back({"replays from the whole book", rateAgainst(any, fresh), "100%"});
    findings.addCpu("replays from the whole book", any);
}

void floodBesideNeighbour(const Settings& settings, Findings& findings) {
    Rig rig(settings.folder);
    const Shop neighbour = rig.addShop("neighbour");
    const auto measure = [&](const std::string& title, int connections, const Traffic& traffic) {
        auto flood = std::async(std::launch::async, [&] { rig.run({connections, settings.period}, traffic); });
        const Tally single =
            rig.run({.connections = 32, .duration = settings.period, .perSecond = 200}, rig.singles(neighbour));
        flood.get();
        findings.strain.rows.push_back({title, inMilliseconds(single.percentile(99)), "50 ms"});
    };
    measure("one merchant's p99 while another floods on 128 connections", usualConnections, rig.singles(rig.shop()));
    measure("the same, with a flood of batches", batchConnections, rig.batches());
    rig.audit();
}

void postingDuringExport(const Settings& settings, Findings& findings) {
    Rig rig(settings.folder);
    const Traffic traffic = rig.singles(rig.shop());
    const Tally alone = topRate(settings, rig, traffic);
    auto posting = std::async(std::launch::async, [&] { return topRate(settings, rig, traffic); });
    while (posting.wait_for(Seconds(0)) != std::future_status::ready) {
        rig.exportReport("journal");
    }
    findings.strain.rows.push_back({"posting while the journal is exported", rateAgainst(posting.get(), alone), "50%"});
    rig.audit();
}

void tenTimesTooMuch(const Settings& settings, Findings& findings) {
    Rig rig(settings.folder);
    const Tally top = rig.run({batchConnections, settings.period}, rig.batches());
    // Replays, since making new batches at this rate would take the generator a whole core.
    const Traffic fresh = rig.batches();
    std::vector<std::string> batches;
    rig.run({.requests = 40}, {[&] { return batches.emplace_back(fresh.next()); }, fresh.judge});
    std::size_t sent = 0;
    std::vector<bool> refused;
    const auto judge = [&](std::string_view answer) {
        refused.push_back(answer.starts_with("HTTP/1.1 429"));
        return refused.back() ? 0 : fresh.judge(answer);
    };
    const Tally all =
        rig.run({.connections = 512, .duration = settings.period, .perSecond = 10 * top.rate() / batchSize},
                {[&] { return batches[sent++ % batches.size()]; }, judge});
    Tally refusals;
    for (std::size_t at = 0; at < refused.size(); ++at) {
        if (refused[at]) {
            refusals.latencies.push_back(all.latencies[at]);
        }
    }
    findings.strain.rows.push_back({"ten times the top rate, in batches: answered", rateAgainst(all, top), ""});
    findings.strain.rows.push_back({"the rest get 429: p99; the server's peak memory",
                                    (refusals.latencies.empty() ? "none" : inMilliseconds(refusals.percentile(99))) +
                                        "; " + inMegabytes(rig.serverPeakBytes()),
                                    ""});
    rig.audit();
}

void importAgainstBatches(const Settings& settings, Findings& findings) {
    constexpr int rows = 100'000;
    Rig rig(settings.folder);
    const Seconds inBatches =
        rig.run({.connections = batchConnections, .requests = rows / batchSize}, rig.batches()).elapsed;
    const Seconds imported = rig.importTransfers(rows);
    findings.strain.rows.push_back({"importing 100,000 rows, against the time in batches",
                                    figure(imported.count(), 1) + " s, " + figure(imported / inBatches, 1) + "x",
                                    "2x"});
    rig.audit();
}

void timeLookups(const Rig& rig, Sheet& sheet) {
    std::mt19937_64 random(1);
    const auto anySeq = [&] { return random() % rig.transfersSent(); };
    const auto voucher = [&] { return "/v1/vouchers/" + transferAt(Shape::Spread, anySeq()).orderNo; };
    const auto account = [&] { return "/v1/accounts/" + walletName(static_cast<int>(random() % walletCount)); };
    const auto measure = [&](const std::string& title, const std::function<std::string()>& target) {
        const Tally tally =
            rig.run({.requests = 20}, Rig::expecting(200, [&] { return rig.shop().request("GET", target()); }));
        sheet.rows.push_back({title + ", slowest of 20", inMilliseconds(tally.percentile(100)), "100 ms"});
    };
    measure("a voucher", voucher);
    measure("its status", [&] { return voucher() + "/status"; });
    measure("its attempts", [&] { return voucher() + "/attempts"; });
    measure("an account", account);
    measure("a page of its entries", [&] { return account() + "/entries"; });
    measure("a page of accounts", [] { return "/v1/accounts"; });
    measure("a page of the feed", [&] { return "/v1/vouchers?after=" + std::to_string(anySeq()); });
}

void largeBook(const Settings& settings, Findings& findings) {
    Rig rig(settings.folder);
    const Traffic traffic = rig.singles(rig.shop());
    const Tally empty = topRate(settings, rig, traffic);
    while (rig.transfersSent() < settings.largeBookVouchers) {
        const std::int64_t missing =
            std::min<std::int64_t>(settings.largeBookVouchers - rig.transfersSent(), 1'000'000);
        const Tally step = rig.run({.connections = batchConnections, .requests = (missing + batchSize - 1) / batchSize},
                                   rig.batches());
        std::cerr << "  " << rig.transfersSent() << " vouchers, " << figure(step.rate()) << " a second\n";
    }
    const Tally full = topRate(settings, rig, traffic);
    findings.addCpu("on the large book", full);

    const auto vouchers = static_cast<double>(rig.transfersSent());
    const auto pace = [&](const Cost& cost) {
        return figure(vouchers / cost.elapsed.count()) + " a second, in " + inMegabytes(cost.peakBytes);
    };
    Sheet& sheet = findings.large;
    sheet.rows.push_back({"vouchers", figure(vouchers), ""});
    sheet.rows.push_back({"posting, against the empty book", rateAgainst(full, empty), "70%"});
    sheet.rows.push_back({"the server's peak memory", inMegabytes(rig.serverPeakBytes()), "500 MB"});
    sheet.rows.push_back({"trial balance", inMilliseconds(rig.exportReport("trial-balance").elapsed), "1 s"});
    sheet.rows.push_back({"start-up, the database's included", inMilliseconds(rig.restart()), "5 s"});
    sheet.rows.push_back(
        {"bytes on disk for a voucher", figure(static_cast<double>(rig.tableBytes()) / vouchers), "800"});
    // The restart has emptied the database's cache.
    timeLookups(rig, sheet);
    measureDesk(rig, sheet);
    timeSearches(rig, sheet);
    sheet.rows.push_back({"vouchers exported to CSV", pace(rig.exportReport("journal")), "100,000"});
    sheet.rows.push_back({"vouchers verified", pace(rig.audit()), "100,000"});
}

} // namespace

std::vector<Scenario> allScenarios() {
    const auto race = [](const char* name, const Race& details) { return Scenario{name, details.title, details}; };
    return {
        race("spread", {"128 connections, 10,000 accounts", Shape::Spread, false, "3x"}),
        race("hot-account", {"every voucher credits one account", Shape::HotAccount, false, "7x"}),
        race("hot-item", {"one account, and one item too", Shape::HotItem, false, "7x"}),
        race("batches", {"batches of 500", Shape::Spread, true, "5x"}),
        {"versions", "single transfers and batches, in turns with the program that --against names",
         measureAgainstVersion},
        {"reads", "reading vouchers and balances, alone and mixed with posting", measureReads},
        {"two-servers", "a second server that posts, or only reads", measureTwoServers},
        {"distance", "the same, with the database 1 ms away", measureDistantDatabase},
        {"latency", "latency on a fixed schedule, at five loads", latencyAgainstLoad},
        {"replays", "a storm of replays", replayStorm},
        {"flood", "one merchant floods while another posts singly", floodBesideNeighbour},
        {"export", "posting while the journal is exported", postingDuringExport},
        {"overload", "ten times the top rate", tenTimesTooMuch},
        {"import", "a CSV import against batches", importAgainstBatches},
        {"bank", "a bank statement of 100,000 lines, while posting goes on", bankStatement},
        {"bill", "a bill of 100,000 rows, fetched from a stand-in", fetchedBill},
        {"breadth", "every kind, callback, file and report, at two sizes", measureBreadth},
        {"lists", "the desk's lists and searches, on a million vouchers", staffLists},
        {"payout-run", "A run of 10,000 payouts, made and approved by two people", measurePayoutRun},
        {"sales", "orders, their callbacks and their webhooks", measureSales},
        {"webhooks", "a backlog of webhooks for a slow receiver", measureWebhooks},
        {"trades", "opening trades at a provider that takes 200 ms, and beside a slower one", measureTrades},
        {"marketplace", "payments with shares, and 100,000 holds that fall due at once", measureMarketplace},
        {"archive", "posting with and without an archive, its lag and size, and restoring", measureArchive},
        {"restore", "backing up and restoring 3 million vouchers, also with the program that --against names",
         measureRestore},
        {"large", "posting, lookups, start-up, export and verify on a large book", largeBook},
    };
}

} // namespace counterfoil::bench
