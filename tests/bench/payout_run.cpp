#include "tests/bench/payout_run.h"

#include "core/model/kinds.h"
#include "core/office/ledger/merchants.h"
#include "core/office/payouts/bank_details.h"
#include "tests/support/staff.h"

namespace counterfoil::bench {
namespace {

/// In this process, since a command for each merchant would take a quarter of an hour.
void addWaitingPayouts(const test::TestBook& book, int count) {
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
                const auto post = [&, merchant = payee.key(deed.db()).merchant](std::string_view kind,
                                                                                const json::object& members) {
                    deed.group.post(rules::platformRequest({merchant, OrderNo(std::string(kind))}, kind, members), {})
                        .require();
                };
                post(kinds::opening,
                     {{"account", "balance"}, {"against", "bank"}, {"currency", "CNY"}, {"balance", 100 + number}});
                post(kinds::payout, {{"amount", 100 + number}});
            }
        });
    }
}

} // namespace

void measurePayoutRun(const Settings& settings, Findings& findings) {
    const test::TestBook book({}, settings.folder);
    book.must({"account", "set", "bank", "--bank-number", "1202021209900012345", "--bank-code", "ICBKCNBJ"});
    const test::TestServer server(book);
    const int payoutsInRun = std::clamp(static_cast<int>(settings.period.count() * 2000), 1, 10'000);
    addWaitingPayouts(book, payoutsInRun);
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
    if (QByteArray::fromStdString(file).count("<EndToEndId>") != payoutsInRun) {
        throw std::runtime_error("The run's file does not hold every payout.");
    }
    const std::string today =
        stringOf(book.report("vouchers", {"--order-no", "payout", "--merchant", "m0"}).at(0).at("date"));
    const Seconds booked =
        timed([&] { book.must({"payout-run", "confirm", "1", "--date", today, "--reference", "B1"}); });
    book.must({"verify"});
    const auto shown = [](Seconds time) { return figure(time.count(), 2) + " s"; };
    findings.strain.rows.push_back(
        {"A run of " + figure(payoutsInRun) + " payouts: made, approved and written",
         shown(made + approved + written) + " (" + shown(made) + ", " + shown(approved) + ", " + shown(written) + ")",
         "under 5 s"});
    findings.strain.rows.push_back({"Booking that run as paid", shown(booked), ""});
}

} // namespace counterfoil::bench
