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
    }
    return sum;
}

std::int64_t LedgerModel::mayPayOut() const {
    const Changes figures = available();
    const std::int64_t free = figures.at(allAccounts) - moneyThatIs(true) - moneyThatIs(false);
    const bool stopped = frozen || accounts.at("balance").frozen;
    return stopped ? 0 : std::max<std::int64_t>(std::min(free, figures.at("account balance")), 0);
}

std::string LedgerModel::checkFreezes(const Voucher& voucher) const {
    const std::string kind = voucher.text("kind");
    if (kind == "release" || kind == "close") {
        return "";
    }
    if (frozen) {
        return "merchant_frozen";
    }
    const bool ofOrder = kind == "refund" && vouchers_.at(voucher.text("ref")).text("kind") == "order";
    for (const auto& [name, account] : accounts) {
        bool touched = voucher.money.contains(name) || voucher.held.contains(name) || voucher.promised.contains(name);
        if (name == "balance" && (kind == "order" || ofOrder)) {
            // An order will pay its fee from there. Its refund goes there only with some of the fee.
            touched = !ofOrder || voucher.fee != 0 || vouchers_.at(voucher.text("ref")).account() == name;
        }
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

std::string LedgerModel::moveMoney(const Voucher& voucher, std::int64_t cashOut) {
    const std::int64_t left = available().at(allAccounts) - cashOut;
    const std::int64_t inFrozen = moneyThatIs(true);
    const std::int64_t held = moneyThatIs(false);
    bool lacksEarlier = false;
    for (auto& [name, account] : accounts) {
        const std::int64_t change = figureIn(voucher.money, name) - figureIn(voucher.held, name);
        account.balance += figureIn(voucher.money, name);
        account.held += figureIn(voucher.held, name);
        if (change < 0 && account.balance - account.held < -account.overdraft) {
            return "insufficient_funds";
        }
        lacksEarlier = lacksEarlier || lacksOnAnEarlierDay(voucher, "account " + name, change, account.overdraft);
    }
    if (cashOut > 0 && left < inFrozen + held) {
        return left < 0       ? "insufficient_funds"
               : left >= held ? "insufficient_funds: frozen money"
                              : "insufficient_funds: held money";
    }
    if (lacksEarlier) {
        return "insufficient_funds: on an earlier day";
    }
    return lacksOnAnEarlierDay(voucher, allAccounts, -cashOut, 0) ? "insufficient_funds: not yet earned" : "";
}

} // namespace counterfoil::test
