#include "tests/bench/bill.h"

#include "core/office/payments/provider_events.h"
#include "server/home/home.h"
#include "tests/bench/rig.h"
#include "tests/providers/payments.h"

namespace counterfoil::bench {
namespace {

constexpr std::int64_t billedPayments = 100'000;

/// Books the payments as their callbacks would, since signing so many takes longer than all the rest.
std::vector<test::Billing::Movement> paymentsInBook(const Rig& rig, std::int64_t count, Instant at) {
    constexpr std::int64_t atOnce = 500;
    const home::Home home = home::Home::open(rig.dataFolder());
    posting::Book book(home.address());
    std::vector<test::Billing::Movement> paid;
    paid.reserve(static_cast<std::size_t>(count));
    while (std::ssize(paid) < count) {
        const auto first = std::ssize(paid);
        for (std::int64_t number = first; number < std::min(first + atOnce, count); ++number) {
            paid.push_back({test::FundsLine::Kind::Payment, std::to_string(4'200'000'000'000'000 + number),
                            100 + number % 9000, at, "T" + std::to_string(number)});
        }
        book.transact([&](posting::Group& group) {
            for (const test::Billing::Movement& one : std::span(paid).subspan(static_cast<std::size_t>(first))) {
                const ProviderEvent event{.outTradeNo = OutTradeNo(one.outTradeNo),
                                          .tradeNo = TradeNo(one.number),
                                          .amount = Money(one.fen),
                                          .at = at};
                office::postEvent(group, ChannelName("wechat"), event, "bench").require();
            }
        });
    }
    return paid;
}

Timings timeBill(const Settings& settings, int count) {
    const Rig rig(settings.folder, {"init", "--start", "2024-01-01"});
    test::WechatStandIn wechat;
    test::Arguments add = test::channelCommand(rig.scratch("wechat"), rig.url(), "wechat", wechat);
    add.insert(add.end(), {"--fetch-bills", "never"});
    rig.command(add);
    const Instant at = now() - std::chrono::days(2);
    wechat.changeBilling([paid = paymentsInBook(rig, count, at)](test::Billing& billing) { billing.movements = paid; });
    // The command fails unless every row is matched.
    const Cost cost =
        rig.command({"bill", "fetch", "--channel", "wechat", "--date", formatDate(test::beijing().dateOf(at))});
    Timings timings{{"fetching and matching a bill's rows, with its statement of funds", cost.elapsed}};
    for (const std::string name : {"clearing", "clearing-items"}) {
        timings.emplace_back(
            "report `" + name + "` after it",
            rig.command({"report", name, "--channel", "wechat", "--out", rig.scratch("report")}).elapsed);
    }
    timings.emplace_back("withdrawing that bill", rig.command({"bill", "withdraw", "1", "--note", "wrong"}).elapsed);
    rig.command({"verify"});
    return timings;
}

} // namespace

void fetchedBill(const Settings& settings, Findings& findings) {
    findings.addAtTwoSizes(static_cast<int>(std::min(billedPayments, settings.largeBookVouchers)),
                           std::bind_front(timeBill, settings));
}

} // namespace counterfoil::bench
