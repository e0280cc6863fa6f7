#include "tests/bench/trades.h"

#include "tests/bench/rig.h"
#include "tests/providers/payments.h"

#include <future>
#include <thread>

namespace counterfoil::bench {
namespace {

/// A shop with a supply of open orders, and channels to open their trades at.
class Counter {
public:
    explicit Counter(const Settings& settings) : rig(settings.folder) {}

    void addChannel(const std::string& name, const test::StandIn& provider) const {
        rig.command(test::channelCommand(rig.scratch(name.c_str()), rig.url(), name, provider));
    }

    /// Posts that many orders, and gives the requests that each open the trade of one.
    Traffic paying(std::int64_t orders, const json::object& request) {
        const std::int64_t first = ordered_;
        const auto nextBatch = [this] {
            std::vector<json::object> vouchers(batchSize);
            std::ranges::generate(vouchers, [this] { return test::orderOf(numberOf(ordered_++), 10'000); });
            return rig.shop().request("POST", "/v1/batches", json::serialize(test::batchOf(vouchers, true)));
        };
        rig.run({.connections = 1, .requests = orders / batchSize + 1}, Rig::expecting(200, nextBatch));
        return Rig::expecting(200, [this, next = first, body = json::serialize(request)]() mutable {
            return rig.shop().request("POST", "/v1/orders/" + numberOf(next++) + "/pay", body);
        });
    }

    Rig rig;

private:
    static std::string numberOf(std::int64_t order) { return 't' + std::to_string(order); }

    std::int64_t ordered_ = 0;
};

} // namespace

void measureTrades(const Settings& settings, Findings& findings) {
    constexpr std::chrono::milliseconds usualWait(200);
    constexpr std::chrono::seconds longWait(5);
    constexpr int buyers = 160;
    const auto most = static_cast<std::int64_t>(buyers * (settings.period / usualWait + 1));
    const Load flatOut{.connections = buyers, .duration = settings.period, .requests = most};
    const Load steady{.connections = 240, .duration = settings.period, .requests = most, .perSecond = 500};

    test::WechatStandIn wechat;
    test::AlipayStandIn slow;
    wechat.answerAfter(usualWait);
    slow.answerAfter(longWait);
    Counter counter(settings);
    counter.addChannel("wechat", wechat);
    counter.addChannel("slow", slow);

    const json::object byCode{{"channel", "wechat"}};
    const auto addRate = [&](const std::string& what, const Tally& tally) {
        findings.strain.rows.push_back({what, figure(tally.rate()) + " a second", "500"});
    };
    const auto addLatency = [&](const std::string& what, const Tally& tally) {
        findings.strain.rows.push_back(
            {what, inMilliseconds(tally.percentile(50)) + "; " + inMilliseconds(tally.percentile(99)), ""});
    };
    const Tally alone = counter.rig.run(flatOut, counter.paying(most, byCode));
    addRate("trades opened on one channel whose provider takes 200 ms", alone);
    findings.addCpu("a trade opened", alone);
    const json::object inMiniProgram{{"channel", "wechat"}, {"method", "jsapi"}, {"payer", "oBuyer"}};
    addRate("the same in a mini-program, which takes a second signature",
            counter.rig.run(flatOut, counter.paying(most, inMiniProgram)));
    addLatency("500 a second by QR code: median; p99", counter.rig.run(steady, counter.paying(most, byCode)));

    constexpr int stuckPerSecond = 50;
    const Seconds stuckFor = longWait + 2 * (settings.period + usualWait);
    const auto mostStuck = static_cast<std::int64_t>(stuckPerSecond * stuckFor.count());
    const Traffic stuck = counter.paying(mostStuck, {{"channel", "slow"}});
    const Traffic beside = counter.paying(2 * most, byCode);
    auto waiting = std::async(std::launch::async, [&] {
        return counter.rig.run({.connections = 256, .requests = mostStuck, .perSecond = stuckPerSecond}, stuck);
    });
    std::this_thread::sleep_for(longWait);
    addLatency("the same, while 250 calls wait 5 s for another channel", counter.rig.run(steady, beside));
    addRate("the top rate meanwhile", counter.rig.run(flatOut, beside));
    waiting.get();
    counter.rig.audit();
}

} // namespace counterfoil::bench
