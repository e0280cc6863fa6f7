#include "core/rules/payments/sharing.h"

#include "core/model/kinds.h"
#include "core/rules/payments/apportion.h"
#include "core/values/message.h"

namespace counterfoil::rules {
namespace {

/// The first stake is the merchant's own, and the others are those of the splits.
std::vector<Split> splitsBearing(Money amount, const std::vector<Stake>& stakes, std::vector<Split> splits) {
    const std::vector<Money> borne = apportion(amount, stakes);
    for (std::size_t at = 0; at < splits.size(); ++at) {
        splits[at].amount = borne[at + 1];
    }
    std::erase_if(splits, [](const Split& split) { return split.amount == Money(); });
    return splits;
}

/// It says no more, since the receiver's money and freezes are not the asking merchant's business.
Problem cannotBear(const Split& split, Currency currency) {
    return {Code::InsufficientFunds,
            Message::of("Merchant %1 cannot bear its %2 of this refund. The platform's staff can make it all the same.",
                        quote(split.whose.value), Amount(split.amount, currency)),
            {{"merchant", split.whose.value}}};
}

} // namespace

void giveShares(const Context& context, const Original& order, std::optional<Instant> releaseAt, Effects& effects) {
    const std::vector<Split>& splits = order.posting.details.splits;
    if (splits.empty()) {
        return;
    }
    effects.legs.push_back({sharesAccount(), totalOf(splits)});
    const Voucher& voucher = *order.voucher;
    for (const auto& [receiver, amount] : splits) {
        json::object members{{"amount", amount.minor()},
                             {"from_merchant", voucher.merchantCode.value},
                             {"from_order_no", voucher.key.name.value}};
        if (releaseAt) {
            members["release_after"] = order.posting.details.releaseAfter->count();
        }
        effects.followOns.push_back({shareNumberOf(voucher.merchantCode, voucher.key.name), kinds::share,
                                     std::move(members), context.rows.merchantId(receiver)});
    }
}

Original shareOf(const Context& context, const OrderNo& order, const MerchantCode& receiver) {
    const OrderNo number = shareNumberOf(context.rows.merchant(context.key.merchant).code, order);
    return Original::of(context, context.rows.voucher({context.rows.merchantId(receiver).value(), number}));
}

std::vector<Split> sharesInProportion(const Context& context, const Original& order, Money amount) {
    const std::vector<Split>& splits = order.posting.details.splits;
    if (splits.empty()) {
        return {};
    }
    std::vector<Stake> stakes{
        {order.voucher->amount - totalOf(splits),
         order.standing.left(dueOf(*order.voucher, order.posting)) + order.standing.fundingLeft()}};
    for (const auto& [receiver, whole] : splits) {
        stakes.push_back({whole, shareOf(context, order.voucher->key.name, receiver).standing.left(whole)});
        stakes.front().left -= std::min(stakes.front().left, stakes.back().left);
    }
    return splitsBearing(amount, stakes, splits);
}

std::vector<Split> sharesAsBefore(const Original& earlier, Money amount) {
    const std::vector<Split>& splits = earlier.posting.details.splits;
    const Money own = earlier.voucher->amount - totalOf(splits);
    std::vector<Stake> stakes{{own, own}};
    for (const Split& split : splits) {
        stakes.push_back({split.amount, split.amount});
    }
    return splitsBearing(amount, stakes, splits);
}

void moveShares(const Context& context, const OrderNo& order, const std::vector<Split>& borne, Taking taking,
                Effects& effects) {
    const OrderNo share = shareNumberOf(context.rows.merchant(context.key.merchant).code, order);
    const std::string cause = '/' + voucherNumber(context.head.epoch, context.seq);
    for (const Split& split : borne) {
        const bool returned = split.amount > Money();
        const std::string_view kind = returned ? kinds::shareReturned : kinds::shareRestored;
        FollowOn& move = effects.followOns.emplace_back(FollowOn{OrderNo(std::string(kind) + cause),
                                                                 kind,
                                                                 {{"ref", share.value},
                                                                  {"amount", std::abs(split.amount.minor())},
                                                                  {"forced", taking != Taking::Asked},
                                                                  {"chargeback", taking == Taking::Chargeback}},
                                                                 context.rows.merchantId(split.whose)});
        if (returned && taking == Taking::Asked) {
            move.refusal = cannotBear(split, context.book.currency);
        }
    }
}

void takeBack(const Context& context, const OrderNo& order, const AccountKey& account, Money amount,
              std::vector<Split> borne, Taking taking, Effects& effects) {
    const Money byShares = totalOf(borne);
    if (amount != byShares) {
        effects.legs.push_back({account, byShares - amount, taking != Taking::Asked});
    }
    if (byShares != Money()) {
        effects.legs.push_back({sharesAccount(), -byShares, true});
    }
    moveShares(context, order, borne, taking, effects);
    effects.details.splits = amount < Money() ? negated(std::move(borne)) : std::move(borne);
}

std::vector<Split> negated(std::vector<Split> splits) {
    for (Split& split : splits) {
        split.amount = -split.amount;
    }
    return splits;
}

} // namespace counterfoil::rules
