#include "tests/support/ledger_model.h"

#include <algorithm>

namespace counterfoil::test {
namespace {

std::int64_t roundedShare(std::int64_t amount, std::int64_t part, std::int64_t whole) {
    return (2 * amount * part + whole) / (2 * whole);
}

/// The debited and the credited account of a request with two lines, the debit first.
std::string sideOf(const json::object& request, std::size_t line) {
    return stringOf(request.at("lines").at(line).at("account"));
}

} // namespace

std::int64_t LedgerModel::Voucher::chargedBack() const {
    std::int64_t sum = 0;
    for (const auto& [number, chargeback] : chargebacks) {
        sum += std::max<std::int64_t>(chargeback.opened - chargeback.won, 0);
    }
    return sum;
}

std::int64_t LedgerModel::Voucher::returnFee() {
    const std::int64_t due = std::max<std::int64_t>(roundedShare(fee, std::min(refunded, paid), paid) - feeReturned, 0);
    feeReturned += due;
    return due;
}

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
    return "";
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
    original.refunded += voucher.amount();
    if (original.refunded + original.chargedBack() > original.paid) {
        return "exceeds_original";
    }
    if (kind == "order") {
        voucher.fee = original.returnFee();
        voucher.money[original.account()] -= voucher.amount();
        voucher.money["balance"] += voucher.fee;
    } else {
        for (const auto& [account, amount] : original.money) {
            voucher.money[account] = -amount / original.paid * voucher.amount();
        }
    }
    return giveBack(original, voucher.stock);
}

bool LedgerModel::takePayment(const std::string& orderNo, std::int64_t amount) {
    Voucher& order = vouchers_.at(orderNo);
    if (!order.state.empty() || amount != order.amount()) {
        return false;
    }
    order.state = "paid";
    order.paid = amount;
    order.fee = roundedShare(amount, feeBps, 10'000);
    accounts[order.account()].balance += amount;
    accounts["balance"].balance -= order.fee;
    for (const auto& [sku, quantity] : order.reserved) {
        order.stock[sku] = -quantity;
        items[sku].onHand -= quantity;
        items[sku].reserved -= quantity;
        ++items[sku].version;
    }
    return true;
}

void LedgerModel::endRefund(const std::string& orderNo, bool succeeded) {
    const Voucher& refund = vouchers_.at(orderNo);
    Voucher& order = vouchers_.at(refund.text("ref"));
    if (succeeded) {
        order.confirmed += refund.amount();
        order.state = order.confirmed >= order.paid ? "refunded" : "paid";
        return;
    }
    const bool overRefunded = order.refunded > order.paid;
    order.refunded -= refund.amount();
    order.feeReturned -= refund.fee;
    for (const auto& [account, amount] : refund.money) {
        accounts[account].balance -= amount;
    }
    accounts["balance"].balance += overRefunded ? order.returnFee() : 0;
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

void LedgerModel::refundAtProvider(const std::string& orderNo, std::int64_t amount) {
    Voucher& order = vouchers_.at(orderNo);
    order.refunded += amount;
    order.confirmed += amount;
    order.state = order.confirmed >= order.paid ? "refunded" : "paid";
    accounts[order.account()].balance -= amount;
    accounts["balance"].balance += order.returnFee();
}

void LedgerModel::hearOfChargeback(const std::string& orderNo, const std::string& chargebackNo, std::int64_t amount,
                                   bool won) {
    Voucher& order = vouchers_.at(orderNo);
    const std::int64_t before = order.chargedBack();
    Chargeback& chargeback = order.chargebacks[chargebackNo];
    (won ? chargeback.won : chargeback.opened) = amount;
    accounts[order.account()].balance -= order.chargedBack() - before;
}

std::int64_t LedgerModel::heldByProvider(const std::string& orderNo) const {
    const Voucher& order = vouchers_.at(orderNo);
    return order.paid - order.confirmed;
}

std::map<std::string, std::string> LedgerModel::orders() const {
    std::map<std::string, std::string> figures;
    for (const auto& [number, order] : vouchers_) {
        if (order.text("kind") == "order") {
            figures[number] = (order.state.empty() ? "created" : order.state) + " " + std::to_string(order.paid) + " " +
                              std::to_string(order.refunded);
        }
    }
    return figures;
}

} // namespace counterfoil::test
