#include "tests/faults/share_checks.h"

#include "core/model/json.h"

#include <deque>
#include <set>

namespace counterfoil::faults {
namespace {

json::value memberOrNull(const json::object& voucher, const char* name) {
    return voucher.contains(name) ? voucher.at(name) : json::value();
}

class ShareChecks {
public:
    explicit ShareChecks(Violations& found) : found_(found) {}

    void take(const Row& row) {
        const json::object voucher = row.receipt.empty() ? json::object() : json::parse(row.receipt).as_object();
        if (!row.kind.starts_with("share")) {
            requireNoneAwaited();
            await(row, voucher);
        } else if (!awaited_.empty() &&
                   awaited_.front() == shareOf(row.kind, row.merchant, memberOrNull(voucher, "amount"),
                                               memberOrNull(voucher, "from_merchant"), voucher)) {
            awaited_.pop_front();
        } else {
            found_["share without its cause"].push_back(row.orderNo);
        }
        followHold(row, voucher);
    }

    void finish() {
        requireNoneAwaited();
        for (const std::string& orderNo : held_) {
            found_["never freed"].push_back(orderNo);
        }
    }

private:
    /// The vouchers of one transaction have the same time.
    static json::array shareOf(std::string_view kind, std::string_view receiver, const json::value& amount,
                               const json::value& giver, const json::object& voucher) {
        return {kind, receiver, amount, giver, memberOrNull(voucher, "date"), memberOrNull(voucher, "posted_at")};
    }

    void requireNoneAwaited() {
        if (!awaited_.empty()) {
            found_["without its share"].push_back(cause_);
            awaited_.clear();
        }
    }

    void await(const Row& row, const json::object& voucher) {
        const json::value splits = memberOrNull(voucher, "splits");
        if (row.kind == "order") {
            ordered_[row.orderNo] = splits;
            return;
        }
        if (row.kind == "payment" && memberOrNull(voucher, "result") == "paid" &&
            ordered_[stringOf(voucher.at("ref"))] != splits) {
            found_["shared otherwise than ordered"].push_back(row.orderNo);
        }
        if (splits.is_null()) {
            return;
        }
        cause_ = row.orderNo;
        const char* kind = row.kind == "payment"                                    ? "share"
                           : isAmong(row.kind, {"refund_failed", "chargeback_won"}) ? "share_restored"
                                                                                    : "share_returned";
        for (const json::value& split : splits.as_array()) {
            awaited_.push_back(
                shareOf(kind, stringOf(split.at("merchant")), split.at("amount"), json::value(row.merchant), voucher));
        }
    }

    void followHold(const Row& row, const json::object& voucher) {
        if (isAmong(row.kind, {"confirm", "proceeds_freed"}) && voucher.contains("ref")) {
            // A confirm may come after the time has run out.
            if (held_.erase(stringOf(voucher.at("ref"))) == 0 && row.kind == "proceeds_freed") {
                found_["freed twice"].push_back(row.orderNo);
            }
        } else if (voucher.contains("held_until")) {
            held_.insert(row.kind == "share" ? row.orderNo : stringOf(voucher.at("ref")));
        }
    }

    Violations& found_;
    /// The splits of each order.
    std::map<std::string, json::value> ordered_;
    /// The receivers' vouchers that must come next, and whose they are.
    std::deque<json::array> awaited_;
    std::string cause_;
    std::set<std::string> held_;
};

} // namespace

void checkShares(const Evidence& evidence, Violations& found) {
    ShareChecks checks(found);
    for (const Row& row : evidence.book) {
        checks.take(row);
    }
    checks.finish();
    if (evidence.accountsHoldingProceeds != 0) {
        found["never freed"].push_back("the money in " + std::to_string(evidence.accountsHoldingProceeds) +
                                       " accounts");
    }
}

} // namespace counterfoil::faults
