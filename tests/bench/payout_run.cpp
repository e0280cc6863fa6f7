#include "tests/bench/payout_run.h"

#include "core/model/kinds.h"
#include "core/office/ledger/merchants.h"
#include "core/office/payouts/bank_details.h"
#include "core/office/payouts/schedules.h"
#include "tests/support/staff.h"

#include <thread>

namespace counterfoil::bench {
namespace {

/// In this process, since a command for each merchant would take a quarter of an hour.
void addMerchantsToSettle(const test::TestBook& book, int count) {
    constexpr int atOnce = 250;
    const office::SealingKey key(book.home().secret(office::sealingKeyName));
    posting::Book open(book.home().address());
    for (int first = 0; first < count; first += atOnce) {
        office::perform(open, office::operatorActor(), [&](const office::Deed& deed) {
            for (int number = first; number < std::min(first + atOnce, count); ++number) {
                const MerchantCode code("m" + std::to_string(number));
                office::addMerchant(deed, code, 0);
            }
        });
        office::perform(open, office::operatorActor(), [&](const office::Deed& deed) {
            for (int number = first; number < std::min(first + atOnce, count); ++number) {
                const MerchantCode code("m" + std::to_string(number));
                const office::NamedAccount payee = office::payeeAccountOf(code);
                const office::TypedBankDetails typed{code.value, std::to_string(62'220'200'000 + number), "ICBKCNBJ"};
                office::setBankDetails(deed, payee, office::sealBankDetails(deed.db(), key, payee, typed));
                const VoucherKey opening{payee.key(deed.db()).merchant, OrderNo(std::string(kinds::opening))};
                const json::object members{
                    {"account", "balance"}, {"against", "bank"}, {"currency", "CNY"}, {"balance", 100 + number}};
                deed.group.post(rules::platformRequest(opening, kinds::opening, members), {}).require();
                office::setSettlement(deed, code, {.period = SettlePeriod::Monthly});
            }
        });
    }
}

/// From the first to the last that the server asks for.
Seconds timeOfScheduledPayouts(test::TestBook& book) {
    const Instant deadline = now() + std::chrono::minutes(5);
    while (book.sql().value<int>(store::Sql("SELECT COUNT(*) FROM settlement_schedules WHERE asked_on IS NULL")) != 0) {
        if (now() > deadline) {
            throw std::runtime_error("Not every merchant's payout was asked for.");
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    const Instant end = now();
    const store::Sql first("SELECT MIN(posted_at) FROM vouchers WHERE kind = ?", kinds::payout);
    return end - book.sql().value<Instant>(first).value();
}

Timings timeSettling(const Settings& settings, int merchants) {
    test::TestBook book({}, settings.folder);
    book.must({"account", "set", "bank", "--bank-number", "1202021209900012345", "--bank-code", "ICBKCNBJ"});
    addMerchantsToSettle(book, merchants);
    const test::TestServer server(book);
    const Seconds asked = timeOfScheduledPayouts(book);
    test::TestStaff clerk(book, server, "clerk");
    test::TestStaff approver(book, server, "approver");

    std::string proposal;
    std::string file;
    const Seconds made = timed([&] { proposal = json::serialize(clerk.must("/payout-runs").at("/proposal/id")); });
    const Seconds approved = timed([&] { approver.must("/proposals/" + proposal + "/approve"); });
    const Seconds written = timed([&] {
        clerk.must("/payout-runs/1/saves", {{"format", "pain.001"}});
        file = clerk.get("/payout-runs/1/saves/1").body;
    });
    if (QByteArray::fromStdString(file).count("<EndToEndId>") != merchants) {
        throw std::runtime_error("The run's file does not hold every payout.");
    }
    Timings timings{{"merchants' scheduled payouts", asked},
                    {"their run: made, approved and written", made + approved + written}};
    const auto timeCommand = [&](const std::string& title, const test::Arguments& arguments) {
        timings.emplace_back(title, timed([&] { book.must(arguments); }));
    };
    const std::string out = book.scratch("out");
    for (const std::string name : {"merchants", "payees", "coverage", "ageing", "merchant-statement"}) {
        timeCommand("report `" + name + "` for as many merchants", {"report", name, "--out", out});
    }
    const std::string today =
        stringOf(book.report("vouchers", {"--kind", "payout", "--merchant", "m0"}).at(0).at("date"));
    timeCommand("confirming that run as paid", {"payout-run", "confirm", "1", "--date", today, "--reference", "B1"});
    for (const std::string paper : {"statement", "confirmation", "trial-balance"}) {
        timeCommand("`print` the " + paper + " for as many merchants",
                    {"print", "--paper", paper, "--month", today.substr(0, 7), "--out", out});
    }
    book.must({"verify"});
    return timings;
}

} // namespace

void measurePayoutRun(const Settings& settings, Findings& findings) {
    findings.addAtTwoSizes(std::clamp(static_cast<int>(settings.period.count() * 2000), 1, 10'000),
                           std::bind_front(timeSettling, settings));
}

} // namespace counterfoil::bench
