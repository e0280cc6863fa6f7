#include "tests/support/ledger_model.h"

#include <algorithm>

namespace counterfoil::test {
namespace {

/// The debited and the credited account of a request with two lines, the debit first.
std::string sideOf(const json::object& request, std::size_t line) {
    return stringOf(request.at("lines").at(line).at("account"));
}

} // namespace

std::string LedgerModel::open(Voucher& voucher) const {
    const std::string kind = voucher.text("kind");
    if (kind == "transfer" || kind == "hold") {
        voucher.paid = voucher.request.at("lines").at(0).at("debit").as_int64();
    }
    if (kind == "hold" || kind == "order") {
        for (auto& [sku, quantity] : voucher.stock) {
            voucher.reserved[sku] = -quantity;
            quantity = 0;
        }
        voucher.promised = kind == "hold" ? voucher.money : Changes{{voucher.account(), 0}};
        voucher.money.clear();
    }
    if (kind == "hold") {
        voucher.held[sideOf(voucher.request, 0)] = voucher.paid;
    }
    if (kind == "payout") {
        voucher.money["balance"] = -voucher.amount();
    }
    return kind == "order" ? openOrder(voucher) : "";
}

std::string LedgerModel::end(Voucher& voucher, Voucher& original) {
    const std::string kind = voucher.text("kind");
    if (original.text("kind") != (kind == "close" ? "order" : "hold")) {
        return "unknown_ref";
    }
    if (!original.state.empty()) {
        return kind == "close" ? "order_not_open" : "hold_ended";
    }
    original.state = "closed";
    for (const auto& [account, amount] : original.held) {
        voucher.held[account] = -amount;
    }
    for (const auto& [sku, quantity] : original.reserved) {
        voucher.reserved[sku] = -quantity;
        voucher.stock[sku] = kind == "capture" ? -quantity : 0;
    }
    if (kind == "capture") {
        voucher.paid = voucher.request.contains("amount") ? voucher.amount() : original.paid;
        voucher.money[sideOf(original.request, 0)] -= voucher.paid;
        voucher.money[sideOf(original.request, 1)] += voucher.paid;
    }
    return voucher.paid > original.paid ? "exceeds_original" : "";
}

std::string LedgerModel::refund(Voucher& voucher, Voucher& original) {
    const std::string kind = original.text("kind");
    if (kind != "order" && kind != "capture" && kind != "transfer") {
        return "unknown_ref";
    }
    if (original.reversed) {
        return "already_reversed";
    }
    if (kind == "order") {
        return refundOrder(voucher, original);
    }
    original.refunded += voucher.amount();
    if (original.refunded > original.paid) {
        return "exceeds_original";
    }
    for (const auto& [account, amount] : original.money) {
        voucher.money[account] = -amount / original.paid * voucher.amount();
    }
    return giveBack(original, voucher.stock);
}

std::string LedgerModel::endPayout(const std::string& orderNo, const std::string& word) {
    const auto found = vouchers_.find(orderNo);
    if (found == vouchers_.end() || found->second.text("kind") != "payout" ||
        found->second.state != (word == "return" ? "paid_out" : "")) {
        return "refused";
    }
    Voucher& payout = found->second;
    if (word != "confirm") {
        accounts["balance"].balance += payout.amount();
        return payout.state = word == "fail" ? "failed" : "returned";
    }
    std::int64_t owed = -moneyThatIs(true);
    for (const auto& [name, account] : accounts) {
        owed += account.balance;
    }
    return frozen || accounts["balance"].frozen || owed < 0 ? "refused" : payout.state = "paid_out";
}

} // namespace counterfoil::test
