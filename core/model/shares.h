#pragma once

// The parts of an order: where its money comes from besides a provider, and whom it goes to besides its merchant.

#include "core/values/ids.h"
#include "core/values/money.h"

#include <vector>

namespace counterfoil {

inline constexpr std::size_t maxSplits = 100;
inline constexpr std::size_t maxFundingLines = 20;

template <class Whose>
struct Part {
    Whose whose;
    Money amount;
};

/// Another merchant's part.
using Split = Part<MerchantCode>;
/// The part of one of the merchant's own accounts.
using Funding = Part<AccountName>;

template <class Whose>
Money totalOf(const std::vector<Part<Whose>>& parts) {
    Money total;
    for (const Part<Whose>& part : parts) {
        total += part.amount;
    }
    return total;
}

/// The platform's account through which shares pass. It is at zero after every transaction, and no name that people
/// can give starts with its dot.
inline AccountKey sharesAccount() {
    return {platform, AccountName(".shares")};
}

/// The order number of each receiver's share of an order.
inline OrderNo shareNumberOf(const MerchantCode& merchant, const OrderNo& order) {
    return OrderNo("share/" + merchant.value + '/' + order.value);
}

} // namespace counterfoil
