#pragma once

#include "core/model/account.h"
#include "core/model/merchant.h"
#include "core/values/problem.h"

#include <map>

namespace counterfoil {

/// What the platform holds for a merchant in one currency.
struct Holding {
    /// The sum of the balances, which is what the platform owes.
    WideSum total = 0;
    /// The money in frozen accounts, and what is held of the money in the others.
    WideSum frozen = 0;
    WideSum held = 0;

    Holding operator+(const Holding& other) const {
        return {total + other.total, frozen + other.frozen, held + other.held};
    }
    Holding operator-(const Holding& other) const {
        return {total - other.total, frozen - other.frozen, held - other.held};
    }
    friend bool operator==(const Holding&, const Holding&) = default;
};

using Holdings = std::map<std::pair<MerchantId, Currency>, Holding>;

/// One account's part of it; the platform's have none. A debt counts whether frozen or not, and a hold on an overdraft
/// ties up no money.
Holding holdingIn(const Account& account);

/// What an account's holds keep from leaving. A delay must not be escaped by overdrawing, so under one all that is held
/// of `balance` counts, whether or not the money is in it.
WideSum heldBackIn(const Account& account, const Merchant& owner);

/// Held proceeds that a refund frees.
struct Freed {
    Money amount;
    /// They are surely money that came in, so they can go back to the buyer even while the merchant has a debt. It is
    /// not so where funding or an overdraft may have stood in for them.
    bool backed = true;
};

/// All that decides how much of a merchant's money can leave the platform.
struct Funds {
    Merchant merchant;
    Holding holding;
    /// Its account `balance`.
    Account balance;

    /// By any way. An overdraft never leaves as cash, and nor does money that is frozen or held.
    Money mayLeave() const;
    /// The most that a refund can take, if it frees this held money in doing so.
    Money mayBeRefunded(Freed freed) const;
    /// As mayLeave for a payout, which comes out of `balance`, whatever that account's overdraft.
    Money mayBePaidOut() const;
    /// What staff can take back into suspense, from where it may be refunded. A freeze is no bar to them.
    Money mayBeRecalled() const;
    /// Why the payouts that it has asked for must wait, if they must. Holds made since do not stop them.
    std::optional<Problem> obstacleToPayouts() const;
};

} // namespace counterfoil
