#include "core/rules/payments/trade.h"

#include "core/model/kinds.h"
#include "core/values/message.h"

#include <algorithm>

namespace counterfoil::rules {

const channels::ProviderType& providerOf(Rows& rows, const ChannelName& channel) {
    return channels::providerType(rows.channelType(channel));
}

bool ofOneProvider(Rows& rows, const ChannelName& one, const ChannelName& other) {
    return one == other || (providerOf(rows, one).direct && rows.channelType(one) == rows.channelType(other));
}

std::vector<Original> bookedAtProvider(Rows& rows, const ChannelName& channel, const std::string& number,
                                       std::string_view kind) {
    std::vector<Original> found;
    for (const auto& voucher : rows.withNumber(number)) {
        if (voucher->kind != kind) {
            continue;
        }
        Posting posting = decodePosting(voucher->posting);
        if (ofOneProvider(rows, channel, posting.details.channel)) {
            found.push_back({voucher, std::move(posting), rows.standing(voucher->seq)});
        }
    }
    return found;
}

bool isOfTrade(const Posting& posting, const ProviderEvent& event) {
    const auto agree = [](const std::string& booked, const std::string& told) {
        return booked.empty() || told.empty() || booked == told;
    };
    return agree(posting.details.tradeNo.value, event.tradeNo.value) &&
           agree(posting.details.outTradeNo.value, event.outTradeNo.value);
}

std::optional<Original> findPayment(Rows& rows, const ChannelName& channel, const ProviderEvent& event) {
    std::vector<Original> payments = bookedAtProvider(rows, channel, event.tradeNo.value, kinds::payment);
    std::erase_if(payments, [&](const Original& payment) { return !isOfTrade(payment.posting, event); });
    // A book can hold one trade twice: in suspense and then with its order, or, if it is old, under two channels.
    const auto paying = std::ranges::find_if(
        payments, [](const Original& payment) { return payment.posting.details.result == PaymentResult::Paid; });
    if (payments.empty()) {
        return std::nullopt;
    }
    return std::move(paying != payments.end() ? *paying : payments.front());
}

Takings::Takings(const Context& context, Original paid)
    : payment(std::move(paid)), holder(payment.posting.details.result == PaymentResult::Paid
                                           ? Original::find(context, payment.posting.ref->orderNo)
                                           : payment),
      account(ofOrder() ? holder.account(&Details::account) : platformAccount("suspense")) {}

Message Takings::whoBearsIt() const {
    const Standing& standing = holder.standing;
    if (standing.state == SuspenseState::Resolved) {
        return Message::of(
            "The payment had been credited to an account, so suspense stands in for that account until a "
            "manual voucher puts it right.");
    }
    if (const Money excess = standing.refunded + standing.chargedBack - paid(); excess > Money()) {
        return Message::of("With its other refunds and chargebacks, the buyer gets %1 more than was paid. Stop any "
                           "refund that is still pending.",
                           formatDecimal(excess.minor(), payment.voucher->currency.decimals()));
    }
    if (!holder.posting.details.splits.empty()) {
        return Message::of("It was taken from the order's account and its shares, in proportion.");
    }
    return ofOrder() ? Message::of("It was taken from the order's account.")
                     : Message::of("It was taken from the payment in suspense.");
}

void followMoney(Standing& holder, Money paid) {
    if (!holder.exception) {
        if (holder.refundsConfirmed >= paid && holder.fundingLeft() == Money()) {
            holder.state = OrderState::Refunded;
        }
    } else if (holder.state != SuspenseState::Resolved && holder.refunded == holder.refundsConfirmed) {
        const bool gone = holder.left(paid) == Money();
        holder.state = gone ? SuspenseState::Refunded : SuspenseState::InSuspense;
        holder.exception->state = gone ? ExceptionState::Resolved : ExceptionState::Open;
    }
}

} // namespace counterfoil::rules
