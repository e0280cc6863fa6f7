#include "tests/faults/bank_checks.h"

#include "core/model/json.h"

#include <set>

namespace counterfoil::faults {
namespace {

struct BookedPayout {
    std::int64_t amount = 0;
    /// The kinds of the vouchers that tell what became of it.
    std::set<std::string> results;
};

std::map<std::string, BookedPayout> payoutsIn(const std::vector<Row>& book) {
    std::map<std::string, BookedPayout> payouts;
    for (const Row& row : book) {
        if (row.kind.starts_with("payout") && !row.receipt.empty()) {
            const json::value voucher = json::parse(row.receipt);
            if (row.kind == "payout") {
                payouts[row.orderNo].amount = voucher.at("amount").as_int64();
            } else {
                payouts[stringOf(voucher.at("ref"))].results.insert(row.kind);
            }
        }
    }
    return payouts;
}

} // namespace

void checkBank(const Evidence& evidence, Violations& found) {
    const auto& [payments, payeeAccount, owedAcrossRestore] = evidence.bank;
    std::map<std::string, BookedPayout> payouts = payoutsIn(evidence.book);
    std::map<std::string, std::ptrdiff_t> timesPaid;
    for (const auto& [orderNo, account, amount, returned] : payments) {
        const auto require = [&found, &number = orderNo](bool holds, const char* check) {
            if (!holds) {
                found[check].push_back(number);
            }
        };
        const std::ptrdiff_t timesOwed = std::ranges::count(owedAcrossRestore, orderNo);
        require(++timesPaid[orderNo] <= std::max<std::ptrdiff_t>(timesOwed, 1), "paid twice");
        require(account == payeeAccount, "paid to another account");
        if (timesOwed == 0) {
            const auto& [owed, results] = payouts[orderNo];
            require(amount == owed, "paid but not owed");
            require(results.contains("payout_paid"), "paid but not booked");
            require(!results.contains("payout_failed") && results.contains("payout_returned") == returned,
                    "given back otherwise than by the bank");
        }
    }
    for (const std::string& orderNo : owedAcrossRestore) {
        if (timesPaid[orderNo]-- <= 0) {
            found["never paid"].push_back(orderNo);
        }
    }
}

} // namespace counterfoil::faults
