#include "tests/support/ledger_model.h"

#include <algorithm>

namespace counterfoil::test {
namespace {

constexpr const char* allAccounts = "all accounts";

std::int64_t figureIn(const std::map<std::string, std::int64_t>& figures, const std::string& name) {
    return figures.contains(name) ? figures.at(name) : 0;
}

} // namespace

LedgerModel::Changes LedgerModel::available() const {
    Changes figures;
    for (const auto& [name, account] : accounts) {
        figures["account " + name] = account.balance - account.held;
        figures[allAccounts] += account.balance;
    }
    for (const auto& [sku, item] : items) {
        figures["item " + sku] = item.onHand - item.reserved;
    }
    return figures;
}

void LedgerModel::dateBack(const LedgerModel& before, const std::string& date) {
    const Changes was = before.available();
    for (const auto& [name, figure] : available()) {
        days_[date][name] += figure - figureIn(was, name);
    }
}

bool LedgerModel::lacksOnAnEarlierDay(const Voucher& voucher, const std::string& figure, std::int64_t change,
                                      std::int64_t overdraft) const {
    if (change >= 0 || !voucher.request.contains("date")) {
        return false;
    }
    auto days = days_;
    days[voucher.date()][figure] += change;
    std::int64_t level = 0;
    for (const auto& [day, changes] : days) {
        level += figureIn(changes, figure);
        if (day >= voucher.date() && level < -overdraft) {
            return true;
        }
    }
    return false;
}

std::int64_t LedgerModel::moneyThatIs(bool inFrozenAccounts) const {
    std::int64_t sum = 0;
    for (const auto& [name, account] : accounts) {
        if (account.frozen == inFrozenAccounts && account.balance > 0) {
            sum += account.frozen ? account.balance : std::min(account.balance, account.held);
        }
        if (delayed && name == "balance" && !inFrozenAccounts) {
            sum += account.held - std::clamp<std::int64_t>(account.balance, 0, account.held);
        }
    }
    return sum;
}

std::int64_t LedgerModel::freeMoney() const {
    return available().at(allAccounts) - moneyThatIs(true) - moneyThatIs(false);
}

std::int64_t LedgerModel::mayPayOut() const {
    const bool stopped = frozen || accounts.at("balance").frozen;
    return stopped ? 0 : std::max<std::int64_t>(std::min(freeMoney(), available().at("account balance")), 0);
}

std::string LedgerModel::checkFreezes(const Voucher& voucher) const {
    const std::string kind = voucher.text("kind");
    if (kind == "release" || kind == "close" || voucher.request.contains("forced")) {
        return "";
    }
    if (frozen) {
        return "merchant_frozen";
    }
    for (const auto& [name, account] : accounts) {
        // An order will pay its fee from `balance`.
        const bool touched = voucher.money.contains(name) || voucher.held.contains(name) ||
                             voucher.promised.contains(name) || (name == "balance" && kind == "order");
        if (touched && account.frozen) {
            return "account_frozen";
        }
    }
    return "";
}

std::string LedgerModel::moveStock(const Voucher& voucher) {
    std::string earlier;
    for (const auto& [sku, quantity] : voucher.stock) {
        const std::int64_t reserved = figureIn(voucher.reserved, sku);
        ++items[sku].version;
        items[sku].reserved += reserved;
        items[sku].onHand += quantity;
        if (items[sku].onHand < items[sku].reserved) {
            return "insufficient_stock";
        }
        if (lacksOnAnEarlierDay(voucher, "item " + sku, quantity - reserved, 0)) {
            earlier = "insufficient_stock: on an earlier day";
        }
    }
    return earlier;
}

std::string LedgerModel::checkCover(const Voucher& voucher, std::int64_t cashOut) const {
    const std::int64_t left = available().at(allAccounts) - cashOut;
    const std::int64_t inFrozen = moneyThatIs(true);
    std::int64_t held = moneyThatIs(false);
    if (voucher.text("kind") == "refund" && !voucher.held.empty()) {
        const Voucher& order = vouchers_.at(voucher.text("ref"));
        const auto& [account, change] = *voucher.held.begin();
        const std::int64_t freed = std::max<std::int64_t>(-change, 0);
        if (order.funding.empty() && accounts.at(order.account()).overdraft == 0) {
            held = cashOut <= freed ? 0 : std::max<std::int64_t>(held - freed, 0);
        } else {
            LedgerModel once = *this;
            once.accounts.at(account).held -= freed;
            held = once.moneyThatIs(false);
        }
    }
    if (cashOut <= 0 || left >= inFrozen + held) {
        return "";
    }
    return left < 0       ? "insufficient_funds"
           : left >= held ? "insufficient_funds: frozen money"
                          : "insufficient_funds: held money";
}

std::string LedgerModel::moveMoney(const Voucher& voucher, std::int64_t cashOut) {
    const bool forced = voucher.request.contains("forced");
    std::string uncovered = forced ? "" : checkCover(voucher, cashOut);
    bool lacksEarlier = false;
    for (auto& [name, account] : accounts) {
        const std::int64_t held = figureIn(voucher.held, name);
        // No limit keeps what a refund credits from being held.
        const std::int64_t change =
            figureIn(voucher.money, name) - (held > 0 && voucher.text("kind") == "refund" ? 0 : held);
        account.balance += figureIn(voucher.money, name);
        account.held += held;
        if (!forced && change < 0 && account.balance - account.held < -account.overdraft) {
            return "insufficient_funds";
        }
        lacksEarlier = lacksEarlier || lacksOnAnEarlierDay(voucher, "account " + name, change, account.overdraft);
    }
    if (!uncovered.empty()) {
        return uncovered;
    }
    if (lacksEarlier) {
        return "insufficient_funds: on an earlier day";
    }
    return lacksOnAnEarlierDay(voucher, allAccounts, -cashOut, 0) ? "insufficient_funds: not yet earned" : "";
}

} // namespace counterfoil::test
