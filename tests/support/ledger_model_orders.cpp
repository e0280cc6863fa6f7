#include "tests/support/ledger_model.h"

#include <algorithm>

namespace counterfoil::test {
namespace {

std::int64_t roundedShare(std::int64_t amount, std::int64_t part, std::int64_t whole) {
    return whole == 0 ? 0 : (2 * amount * part + whole) / (2 * whole);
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
    const std::int64_t more =
        std::max<std::int64_t>(roundedShare(fee, std::min(refunded, paid), paid) - feeReturned, 0);
    feeReturned += more;
    return more;
}

std::int64_t LedgerModel::Voucher::fundingLeft() const {
    std::int64_t sum = 0;
    for (const Part& part : funding) {
        sum += part.left();
    }
    return sum;
}

void LedgerModel::Voucher::noteRefunded() {
    if (confirmed >= paid && fundingLeft() == 0) {
        state = "refunded";
    }
}

LedgerModel::Changes LedgerModel::Voucher::holdsFollowing(const Changes& changes) {
    std::int64_t credited = 0;
    for (const auto& [name, amount] : changes) {
        credited += name == account() || name == proceeds.account ? amount : 0;
    }
    const std::int64_t change = proceeds.add(credited);
    return change != 0 ? Changes{{proceeds.account, change}} : Changes();
}

std::string LedgerModel::openOrder(Voucher& order) const {
    order.funding = partsIn(order.request, "funding", "account");
    order.shares = partsIn(order.request, "splits", "merchant");
    order.due = order.amount() - sumOf(order.funding);
    if (order.due < 0 || sumOf(order.shares) > order.amount()) {
        return "invalid_request";
    }
    if (!order.shares.empty() && !maySplit) {
        return "forbidden";
    }
    for (const Part& part : order.funding) {
        order.held[part.name] = part.amount;
    }
    const auto isKnown = [this](const Part& share) { return receivers.contains(share.name); };
    return std::ranges::all_of(order.shares, isKnown) ? "" : "unknown_merchant";
}

std::string LedgerModel::objectionTo(const Voucher& order, std::int64_t amount, const std::string& channel) const {
    if (!order.state.empty()) {
        return order.isPaid() ? "second_payment" : "late_payment";
    }
    if (amount != order.due) {
        return "wrong_amount";
    }
    if (barredChannels.contains(channel)) {
        return "wrong_channel";
    }
    LedgerModel freed = *this;
    for (const Part& part : order.funding) {
        if (accounts.at(part.name).frozen) {
            return "unfunded: frozen";
        }
        freed.accounts.at(part.name).held -= part.amount;
    }
    const std::int64_t leaving = sumOf(order.shares) - order.due;
    return leaving > 0 && (frozen || leaving > freed.freeMoney()) ? "unfunded: spent" : "";
}

std::string LedgerModel::takePayment(const std::string& orderNo, std::int64_t amount, const std::string& channel) {
    Voucher& order = vouchers_.at(orderNo);
    if (const std::string objection = objectionTo(order, amount, channel); !objection.empty()) {
        turns.insert(objection);
        return objection.substr(0, objection.find(':'));
    }
    turns.insert(channelFees.contains(channel) ? "channel's fee" : "usual fee");
    pay(order, channelFees.contains(channel) ? channelFees.at(channel) : fee);
    return "paid";
}

void LedgerModel::pay(Voucher& order, const Fee& charged) {
    order.state = "paid";
    order.paid = order.due;
    order.fee = std::min(roundedShare(order.due, charged.bps, 10'000) + charged.fixed, order.due);
    const bool waits = order.request.contains("release_after");
    const std::int64_t own = order.amount() - sumOf(order.shares);
    const bool inBalance = delayed && accounts.at(order.account()).overdraft != 0;
    order.proceeds = {own > 0 && (waits || delayed), delayed, inBalance ? "balance" : order.account()};
    if (order.proceeds.isHeld) {
        turns.insert(inBalance ? "held for an overdraft" : delayed ? "delayed" : "held");
    }
    Changes money{{order.account(), own}};
    money["balance"] -= order.fee;
    for (const Part& part : order.funding) {
        money[part.name] -= part.amount;
        accounts.at(part.name).held -= part.amount;
    }
    force(order, money);
    for (Part& share : order.shares) {
        Receiver& receiver = receivers.at(share.name);
        share.proceeds = {waits || receiver.delayed, receiver.delayed};
        receiver.balance += share.amount;
        receiver.held += share.proceeds.add(share.amount);
        turns.insert(receiver.frozen ? "frozen receiver paid" : "shared");
    }
    for (const auto& [sku, quantity] : order.reserved) {
        order.stock[sku] = -quantity;
        items[sku].onHand -= quantity;
        items[sku].reserved -= quantity;
        ++items[sku].version;
    }
}

void LedgerModel::force(Voucher& order, const Changes& changes) {
    for (const auto& [name, amount] : changes) {
        accounts.at(name).balance += amount;
    }
    for (const auto& [name, amount] : order.holdsFollowing(changes)) {
        accounts.at(name).held += amount;
    }
}

LedgerModel::Changes LedgerModel::release(Voucher& order) {
    for (Part& share : order.shares) {
        if (share.proceeds.isHeld) {
            turns.insert(share.proceeds.delayed ? "delay outlasts release" : "share released");
        }
        receivers.at(share.name).held += share.proceeds.release();
    }
    const std::int64_t change = order.proceeds.release();
    return change != 0 ? Changes{{order.proceeds.account, change}} : Changes();
}

std::string LedgerModel::confirm(Voucher& voucher, Voucher& order) {
    if (!order.isPaid()) {
        return order.text("kind") == "order" ? "wrong_state" : "unknown_ref";
    }
    voucher.held = release(order);
    return "";
}

void LedgerModel::passReleaseTime(const std::string& orderNo) {
    for (const auto& [name, amount] : release(vouchers_.at(orderNo))) {
        accounts.at(name).held += amount;
    }
}

std::string LedgerModel::refundOrder(Voucher& refund, Voucher& order) {
    if (!order.isPaid() || refund.amount() > order.providersLeft() + order.fundingLeft()) {
        return "exceeds_original";
    }
    const bool named = refund.request.contains("splits");
    refund.shares = named ? partsIn(refund.request, "splits", "merchant") : sharesOf(refund.amount(), order);
    for (const Part& part : refund.shares) {
        if (Parts shares = order.shares; part.amount > partOf(shares, part.name).left()) {
            return "exceeds_original: of a share";
        }
    }
    refund.funding = divide(refund.amount(), {"", order.paid, order.paid - order.providersLeft()}, order.funding);
    refund.due = refund.amount() - sumOf(refund.funding);
    order.refunded += refund.due;
    refund.fee = order.returnFee();
    if (const std::int64_t own = refund.amount() - sumOf(refund.shares); own != 0) {
        refund.money[order.account()] -= own;
    }
    if (refund.fee != 0) {
        refund.money["balance"] += refund.fee;
    }
    for (const Part& part : refund.funding) {
        refund.money[part.name] += part.amount;
        partOf(order.funding, part.name).back += part.amount;
        turns.insert("funding refunded");
    }
    refund.held = order.holdsFollowing(refund.money);
    order.noteRefunded();
    if (!order.shares.empty()) {
        turns.insert(named ? "refund by named shares" : "refund in proportion");
    }
    return giveBack(order, refund.stock);
}

std::string LedgerModel::takeFromReceivers(const Voucher& refund) {
    const auto before = receivers;
    bear(vouchers_.at(refund.text("ref")), refund.shares, 1);
    if (refund.request.contains("forced")) {
        turns.insert("forced refund");
        return "";
    }
    for (const Part& part : refund.shares) {
        const Receiver& receiver = receivers.at(part.name);
        const bool allHeld = before.at(part.name).held - receiver.held == part.amount;
        if (receiver.frozen) {
            return "insufficient_funds: frozen receiver";
        }
        if (receiver.balance < (allHeld ? 0 : receiver.held)) {
            return "insufficient_funds: receiver paid out";
        }
    }
    return "";
}

void LedgerModel::takeBack(Voucher& order, std::int64_t amount, const Parts& borne, int sign,
                           std::int64_t feeReturned) {
    Changes money{{order.account(), sign * (sumOf(borne) - amount)}};
    money["balance"] += feeReturned;
    force(order, money);
    bear(order, borne, sign);
}

void LedgerModel::endRefund(const std::string& orderNo, bool succeeded) {
    Voucher& refund = vouchers_.at(orderNo);
    Voucher& order = vouchers_.at(refund.text("ref"));
    if (!succeeded) {
        refund.state = "failed";
        undoRefund(refund, order);
        return;
    }
    if (refund.state == "failed") {
        Parts borne = divide(refund.due, {"", refund.amount() - sumOf(refund.shares)}, refund.shares);
        for (Part& part : borne) {
            part.amount = std::min(part.amount, partOf(order.shares, part.name).left());
            turns.insert("shares bear it after all");
        }
        order.refunded += refund.due;
        takeBack(order, refund.due, borne, 1, order.returnFee());
    }
    order.confirmed += refund.due;
    order.noteRefunded();
}

void LedgerModel::undoRefund(const Voucher& refund, Voucher& order) {
    const bool overRefunded = order.refunded > order.paid;
    order.refunded -= refund.due;
    order.feeReturned -= refund.fee;
    const std::int64_t feeChange = (overRefunded ? order.returnFee() : 0) - refund.fee;
    if (const std::int64_t leaving = sumOf(refund.shares) - refund.due;
        leaving > 0 && (frozen || leaving > freeMoney())) {
        turns.insert("failure leaves the funding");
        takeBack(order, refund.due, divide(refund.due, {"", refund.amount() - sumOf(refund.shares)}, refund.shares), -1,
                 feeChange);
        return;
    }
    takeBack(order, refund.amount(), refund.shares, -1, feeChange);
    for (const Part& part : refund.funding) {
        partOf(order.funding, part.name).back -= part.amount;
        force(order, {{part.name, -part.amount}});
        turns.insert("failure takes the funding");
    }
}

void LedgerModel::refundAtProvider(const std::string& orderNo, std::int64_t amount) {
    Voucher& order = vouchers_.at(orderNo);
    const Parts borne = sharesOf(amount, order);
    order.refunded += amount;
    order.confirmed += amount;
    order.noteRefunded();
    takeBack(order, amount, borne, 1, order.returnFee());
    if (!borne.empty()) {
        turns.insert("shares refunded at the provider");
    }
}

void LedgerModel::hearOfChargeback(const std::string& orderNo, const std::string& chargebackNo, std::int64_t amount,
                                   bool won) {
    Voucher& order = vouchers_.at(orderNo);
    const Voucher before = order;
    Chargeback& chargeback = order.chargebacks[chargebackNo];
    (won ? chargeback.won : chargeback.opened) = amount;
    const std::int64_t taken = order.chargedBack() - before.chargedBack();
    if (taken > 0) {
        chargeback.borne = sharesOf(taken, before);
    }
    if (taken != 0) {
        takeBack(order, std::abs(taken), chargeback.borne, taken > 0 ? 1 : -1, 0);
    }
    if (!order.shares.empty()) {
        turns.insert(taken > 0 ? "shares charged back" : taken < 0 ? "shares won back" : "win before its chargeback");
    }
}

std::int64_t LedgerModel::heldByProvider(const std::string& orderNo) const {
    const Voucher& order = vouchers_.at(orderNo);
    return order.paid - order.confirmed;
}

std::int64_t LedgerModel::unrefunded(const std::string& orderNo) const {
    const Voucher& order = vouchers_.at(orderNo);
    return order.paid - order.refunded;
}

std::map<std::string, std::string> LedgerModel::orders() const {
    std::map<std::string, std::string> figures;
    for (const auto& [number, order] : vouchers_) {
        if (order.text("kind") == "order") {
            figures[number] = (order.state.empty() ? "created" : order.state) + " " +
                              std::to_string(order.isPaid() ? order.amount() : 0) + " " +
                              std::to_string(order.refunded + sumOf(order.funding) - order.fundingLeft());
        }
    }
    return figures;
}

} // namespace counterfoil::test
