#include "core/model/holding.h"

#include "core/model/freeze.h"
#include "core/values/message.h"

#include <algorithm>

namespace counterfoil {
namespace {

/// No one voucher can move more than maxExact.
Money upTo(WideSum cap) {
    return Money::checked(std::clamp<WideSum>(cap, 0, maxExact));
}

} // namespace

Holding holdingIn(const Account& account) {
    if (account.key.merchant == platform) {
        return {};
    }
    const Money money = std::max(account.balance, Money());
    return {account.balance.minor(), account.frozen ? money.minor() : 0,
            account.frozen ? 0 : std::min(money, account.held).minor()};
}

WideSum heldBackIn(const Account& account, const Merchant& owner) {
    const bool inFull = owner.terms.delay.count() != 0 && account.key == balanceAccountOf(owner.id);
    const Money beyondItsMoney = std::max(account.held - std::max(account.balance, Money()), Money());
    return holdingIn(account).held + (inFull ? beyondItsMoney.minor() : 0);
}

Money Funds::mayLeave() const {
    return mayBeRefunded({});
}

Money Funds::mayBeRefunded(Freed freed) const {
    const WideSum unfrozen = holding.total - holding.frozen;
    const WideSum free = unfrozen - (holding.held - holdingIn(balance).held + heldBackIn(balance, merchant));
    const WideSum most = (freed.backed ? std::max<WideSum>(free, 0) : free) + freed.amount.minor();
    return merchant.frozen ? Money() : upTo(std::min(most, unfrozen));
}

Money Funds::mayBePaidOut() const {
    return balance.frozen ? Money() : std::min(mayLeave(), upTo(balance.available().minor()));
}

Money Funds::mayBeRecalled() const {
    return upTo(holding.total);
}

std::optional<Problem> Funds::obstacleToPayouts() const {
    const Money lacking = upTo(holding.frozen - holding.total);
    if (auto freeze = freezeOn(merchant, balance); freeze || lacking == Money()) {
        return freeze;
    }
    return Problem{Code::InsufficientFunds,
                   Message::of("The merchant lacks %1 to cover its waiting payouts, frozen money left out. Fail a "
                               "payout, or wait until it has the money.",
                               Amount(lacking, balance.currency)),
                   {{"available", 0}}};
}

} // namespace counterfoil
