#include "core/rules/trade.h"

#include "core/model/phrase.h"

#include <algorithm>

namespace counterfoil::rules {

bool ofOneProvider(Rows& rows, const ChannelName& one, const ChannelName& other) {
    return one == other || (rows.channelType(one) != "generic" && rows.channelType(one) == rows.channelType(other));
}

std::vector<Original> bookedAtProvider(Rows& rows, const ChannelName& channel, const std::string& number,
                                       std::string_view kind) {
    std::vector<Original> found;
    for (const auto& voucher : rows.withNumber(number)) {
        if (voucher->kind != kind) {
            continue;
        }
        Posting posting = decodePosting(voucher->posting);
        if (ofOneProvider(rows, channel, ChannelName(posting.detail("channel")))) {
            found.push_back({voucher, std::move(posting), rows.standing(voucher->seq)});
        }
    }
    return found;
}

bool isOfTrade(const Posting& posting, const ProviderEvent& event) {
    const auto agree = [](const std::string& booked, const std::string& told) {
        return booked.empty() || told.empty() || booked == told;
    };
    return agree(posting.detail("trade_no"), event.tradeNo.value) &&
           agree(posting.detail("out_trade_no"), event.outTradeNo.value);
}

std::optional<Original> findPayment(Rows& rows, const ChannelName& channel, const ProviderEvent& event) {
    std::vector<Original> payments = bookedAtProvider(rows, channel, event.tradeNo.value, paymentKindName);
    std::erase_if(payments, [&](const Original& payment) { return !isOfTrade(payment.posting, event); });
    // A book can hold one trade twice: in suspense and then with its order, or, if it is old, under two channels.
    const auto paying = std::ranges::find(payments, states::paid,
                                          [](const Original& payment) { return payment.posting.detail("result"); });
    if (payments.empty()) {
        return std::nullopt;
    }
    return std::move(paying != payments.end() ? *paying : payments.front());
}

Takings::Takings(const Context& context, Original paid)
    : payment(std::move(paid)),
      holder(payment.posting.detail("result") == states::paid ? Original::find(context, payment.posting.ref->orderNo)
                                                              : payment),
      account(ofOrder() ? holder.account("account") : platformAccount("suspense")) {}

std::string Takings::whoBearsIt() const {
    const Standing& standing = holder.standing;
    if (standing.state == states::resolved) {
        return Phrase::of("The payment had been credited to an account, so suspense stands in for that account until a "
                          "manual voucher puts it right.");
    }
    if (const Money excess = standing.refunded + standing.chargedBack - paid(); excess > Money()) {
        return Phrase::of("With its other refunds and chargebacks, the buyer gets %1 more than was paid. Stop any "
                          "refund that is still pending.",
                          formatDecimal(excess.minor(), payment.voucher->currency.decimals()));
    }
    return ofOrder() ? Phrase::of("It was taken from the order's account.")
                     : Phrase::of("It was taken from the payment in suspense.");
}

void followMoney(Standing& holder, Money paid) {
    if (!holder.exception) {
        if (holder.refundsConfirmed >= paid) {
            holder.state = states::refunded;
        }
    } else if (holder.state != states::resolved && holder.refunded == holder.refundsConfirmed) {
        const bool gone = holder.left(paid) == Money();
        holder.state = gone ? states::refunded : states::inSuspense;
        holder.exception->state = gone ? states::resolved : states::open;
    }
}

} // namespace counterfoil::rules
