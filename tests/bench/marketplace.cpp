#include "tests/bench/marketplace.h"

#include "tests/bench/rig.h"
#include "tests/providers/payments.h"

#include <thread>

namespace counterfoil::bench {
namespace {

using namespace std::chrono_literals;

/// The server's and the database's, for each order.
struct SaleCpu {
    Seconds order;
    Seconds payment;
};

SaleCpu cpuOfSales(Rig& rig, const std::string& secret, const std::string& series, int count,
                   const json::object& more) {
    constexpr std::int64_t price = 10'000;
    const auto perSale = [count](const Tally& tally) { return (tally.serverCpu + tally.databaseCpu) / count; };
    const Load load{.connections = usualConnections, .requests = count};
    int index = 0;
    std::vector<std::string> orders;
    Traffic ordering = Rig::expecting(201, [&] {
        const std::string number = series + transferAt(Shape::Spread, index++).orderNo;
        return rig.shop().request("POST", "/v1/vouchers", json::serialize(test::orderOf(number, price, more)));
    });
    ordering.judge = [&, judge = ordering.judge](std::string_view answer) {
        orders.emplace_back(answer.substr(answer.find("\r\n\r\n")));
        return judge(answer);
    };
    const Seconds order = perSale(rig.run(load, ordering));
    index = 0;
    const Traffic paying = Rig::expecting(200, [&] {
        const json::value number = json::parse(orders.at(index++)).at("out_trade_no");
        return rig.shop().callback(secret, {{"type", "payment.succeeded"},
                                            {"out_trade_no", number},
                                            {"trade_no", 'P' + stringOf(number)},
                                            {"amount", price},
                                            {"currency", "CNY"}});
    });
    return {order, perSale(rig.run(load, paying))};
}

void measureShares(const Settings& settings, Findings& findings) {
    Rig rig(settings.folder);
    rig.command({"merchant", "set", "shop", "--fee-bps", "60", "--may-split"});
    const std::string secret =
        stringOf(json::parse(rig.command({"channel", "add", "checkout", "--type", "generic"}).output).at("secret"));
    json::array splits;
    for (const char* seller : {"tea", "books", "courier"}) {
        rig.command({"merchant", "add", seller});
        splits.push_back({{"merchant", seller}, {"amount", 3000}});
    }
    const int count = std::max(1, static_cast<int>(settings.period.count() * 4000));
    const SaleCpu plain = cpuOfSales(rig, secret, "p", count, {});
    const SaleCpu shared = cpuOfSales(rig, secret, "s", count, {{"splits", splits}});
    if (test::Client(rig.url(), rig.shop().key).get("/v1/accounts/balance").number("/balance") !=
        std::int64_t{count} * (9940 + 940)) {
        throw std::runtime_error("Not every order was paid.");
    }
    rig.audit();
    const auto compared = [](Seconds with, Seconds without) {
        return figure(with / without, 2) + "x (" + figure(with.count() * 1e6) + " against " +
               figure(without.count() * 1e6) + " µs)";
    };
    findings.strain.rows.push_back(
        {"CPU of a payment with three shares, against a plain one", compared(shared.payment, plain.payment), "2.5x"});
    findings.strain.rows.push_back({"the same, with the order that it pays",
                                    compared(shared.order + shared.payment, plain.order + plain.payment), ""});
}

/// A way to hold money for some seconds, and the account in which it is then held.
struct Holding {
    const char* title;
    const char* account;
    json::object (*voucher)(const std::string& number, std::int64_t seconds);
};

json::object heldSale(const std::string& number, std::int64_t seconds) {
    json::array funding;
    funding.push_back({{"account", "funding"}, {"amount", 10}});
    return test::orderOf(number, 10, {{"funding", funding}, {"release_after", seconds}});
}

json::object plainHold(const std::string& number, std::int64_t seconds) {
    return test::with(test::holdOf(number, "funding", "balance", 10), {{"expires_in", seconds}});
}

/// Each falls due within a second or so after `due`, or in a day.
void postHeld(Rig& rig, const Holding& way, int batches, std::optional<Instant> due) {
    int index = 0;
    rig.run({.connections = 1, .requests = batches}, Rig::expecting(200, [&] {
                const auto wait = due ? std::chrono::ceil<std::chrono::seconds>(*due - now()) : 24h;
                if (wait < 1s) {
                    throw std::runtime_error("Posting the holds took longer than they were to last.");
                }
                std::vector<json::object> vouchers;
                vouchers.reserve(batchSize);
                for (int at = 0; at < batchSize; ++at) {
                    const std::string number = (due ? 'h' : 'w') + transferAt(Shape::Spread, index++).orderNo;
                    vouchers.push_back(way.voucher(number, wait.count()));
                }
                return rig.shop().request("POST", "/v1/batches", json::serialize(test::batchOf(vouchers, true)));
            }));
}

Timings timeFreeing(const Settings& settings, const Holding& way, int count) {
    constexpr int trialBatches = 4;
    Rig rig(settings.folder);
    test::Client shop(rig.url(), rig.shop().key);
    test::Client neighbour(rig.url(), rig.addShop("neighbour").key);
    const auto heldBy = [&way](test::Client& client) {
        return client.get(std::string("/v1/accounts/") + way.account).number("/held");
    };
    const int batches = std::max(1, count / batchSize);
    const Seconds trial = timed([&] { postHeld(rig, way, trialBatches, std::nullopt); });
    const std::int64_t staying = heldBy(shop);
    const Instant due = now() + std::chrono::ceil<std::chrono::seconds>(trial * 2 * batches / trialBatches) + 3s;
    postHeld(rig, way, batches, due);
    if (heldBy(shop) != staying + std::int64_t{10} * batches * batchSize) {
        throw std::runtime_error("Not all the money was held.");
    }
    // The neighbour's falls due just after the last of the shop's.
    const auto wait = std::chrono::ceil<std::chrono::seconds>(due - now()) + 1s;
    const Instant neighbourDue =
        parseInstant(neighbour.post("/v1/vouchers", way.voucher("one", wait.count())).text("/posted_at")).value() +
        wait;
    std::this_thread::sleep_for(due - now());
    std::optional<Seconds> all;
    std::optional<Seconds> delay;
    for (; !all || !delay; std::this_thread::sleep_for(20ms)) {
        if (!delay && heldBy(neighbour) == 0) {
            delay = now() - neighbourDue;
        }
        if (!all && heldBy(shop) == staying) {
            all = now() - due;
        }
        if (now() - due > 10min) {
            throw std::runtime_error("The money was not freed.");
        }
    }
    rig.audit();
    return {{std::string("freeing ") + way.title + " that fall due within a second", *all},
            {"meanwhile, the delay to another merchant's", *delay}};
}

} // namespace

void measureMarketplace(const Settings& settings, Findings& findings) {
    measureShares(settings, findings);
    for (const Holding& way :
         {Holding{"orders' held proceeds", "balance", heldSale}, {"holds", "funding", plainHold}}) {
        findings.addAtTwoSizes(static_cast<int>(settings.period.count() * 20'000),
                               std::bind_front(timeFreeing, settings, way));
    }
}

} // namespace counterfoil::bench
