#include "core/rules/payments/apportion.h"

#include <algorithm>
#include <functional>

namespace counterfoil::rules {
namespace {

/// Adds to `borne` the parts of an amount, in proportion to one figure of the stakes.
void divide(Money amount, const std::vector<Stake>& stakes, Money Stake::* by, std::vector<Money>& borne) {
    if (amount == Money()) {
        return;
    }
    WideSum wholes = 0;
    WideSum weights = 0;
    for (const Stake& stake : stakes) {
        wholes += stake.whole.minor();
        weights += (stake.*by).minor();
    }
    Money odd = amount;
    std::vector<std::pair<WideSum, std::size_t>> behind;
    for (std::size_t at = 0; at < stakes.size(); ++at) {
        const WideSum weight = (stakes[at].*by).minor();
        const Money part = Money::checked(amount.minor() * weight / weights);
        borne[at] += part;
        odd -= part;
        if (amount.minor() * weight % weights != 0) {
            const WideSum fairlyLeft = stakes[at].whole.minor() * (weights - amount.minor());
            behind.emplace_back((weight - part.minor()) * wholes - fairlyLeft, at);
        }
    }
    std::ranges::stable_sort(behind, std::greater(), [](const auto& one) { return one.first; });
    for (std::int64_t fen = 0; fen < odd.minor(); ++fen) {
        borne[behind[fen].second] += Money(1);
    }
}

} // namespace

std::vector<Money> apportion(Money amount, const std::vector<Stake>& stakes) {
    WideSum left = 0;
    for (const Stake& stake : stakes) {
        left += stake.left.minor();
    }
    const Money within = Money::checked(std::min<WideSum>(amount.minor(), left));
    std::vector<Money> borne(stakes.size());
    divide(within, stakes, &Stake::left, borne);
    divide(amount - within, stakes, &Stake::whole, borne);
    return borne;
}

} // namespace counterfoil::rules
