#include "core/rules/payments/refund_parts.h"

#include "core/rules/payments/apportion.h"
#include "core/rules/payments/sharing.h"
#include "core/values/message.h"

#include <algorithm>

namespace counterfoil::rules {

std::vector<Funding> fundingInProportion(const Standing& order, Money amount, Money due, Money dueLeft) {
    std::vector<Stake> stakes{{due, dueLeft}};
    for (const FundedPart& part : order.funding) {
        stakes.push_back({part.amount, part.amount - part.refunded});
    }
    const std::vector<Money> parts = apportion(amount, stakes);
    std::vector<Funding> funding;
    for (std::size_t at = 1; at < parts.size(); ++at) {
        if (parts[at] != Money()) {
            funding.push_back({order.funding[at - 1].account, parts[at]});
        }
    }
    return funding;
}

void requireSharesLeft(const Context& context, const Original& order, const std::vector<Split>& splits,
                       const std::vector<Split>& counted) {
    const OrderNo& ref = order.voucher->key.name;
    const std::vector<Split>& shares = order.posting.details.splits;
    for (const auto& [receiver, amount] : differenceOf(splits, counted)) {
        const auto share = std::ranges::find(shares, receiver, &Split::whose);
        const Money left =
            share != shares.end() ? shareOf(context, ref, receiver).standing.left(share->amount) : Money();
        if (amount > left) {
            throw Failure(Code::ExceedsOriginal,
                          Message::of("Merchant %1 has %2 of order %3 left to refund.", quote(receiver.value),
                                      Amount(left, order.voucher->currency), quote(ref.value)),
                          {{"ref", ref.value}, {"merchant", receiver.value}, {"remaining", left.minor()}});
        }
    }
}

std::vector<Split> differenceOf(std::vector<Split> wanted, const std::vector<Split>& counted) {
    for (const auto& [receiver, amount] : counted) {
        if (const auto same = std::ranges::find(wanted, receiver, &Split::whose); same != wanted.end()) {
            same->amount -= amount;
        } else {
            wanted.push_back({receiver, -amount});
        }
    }
    std::erase_if(wanted, [](const Split& split) { return split.amount == Money(); });
    return wanted;
}

} // namespace counterfoil::rules
