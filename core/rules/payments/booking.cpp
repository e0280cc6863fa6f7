#include "core/rules/payments/booking.h"

#include "core/crypto/digest.h"
#include "core/model/reconciliation.h"
#include "core/rules/payments/early_events.h"
#include "core/rules/payments/event_rule.h"
#include "core/rules/payments/provider_numbers.h"
#include "core/rules/payments/trade.h"
#include "core/values/message.h"

#include <algorithm>

namespace counterfoil::rules {
namespace {

using EventType = ProviderEvent::Type;

/// Another channel that has booked what looks like this very payment, though nothing says that they share a provider.
std::optional<ChannelName> likelyTwin(const ChannelName& channel, const ProviderEvent& event, Rows& rows) {
    for (const auto& voucher : rows.withNumber(event.tradeNo.value)) {
        if (voucher->kind != kinds::payment || voucher->amount != event.amount) {
            continue;
        }
        const Posting posting = decodePosting(voucher->posting);
        if (posting.details.tradeNo != event.tradeNo || posting.details.outTradeNo != event.outTradeNo) {
            continue;
        }
        // Two providers that each sign for the number have hit on it by chance.
        if (!providerOf(rows, channel).direct || !providerOf(rows, posting.details.channel).direct ||
            event.source == ProviderEvent::Source::Bill || isFromBill(*voucher, posting)) {
            return posting.details.channel;
        }
    }
    return std::nullopt;
}

Booking asPayment(ChannelName channel, ProviderEvent event, Rows& rows) {
    std::vector<Original> known = bookedAtProvider(rows, channel, event.tradeNo.value, kinds::payment);
    std::erase_if(known, [&](const Original& payment) {
        return !movedMoneyAtProvider(payment.posting) || payment.posting.details.tradeNo != event.tradeNo;
    });
    if (!known.empty()) {
        const auto own =
            std::ranges::find(known, channel, [](const Original& payment) { return payment.posting.details.channel; });
        const Posting& first = (own != known.end() ? *own : known.front()).posting;
        if (isOfTrade(first, event)) {
            channel = first.details.channel;
            event.outTradeNo = first.details.outTradeNo;
        }
    } else if (const auto twin = likelyTwin(channel, event, rows)) {
        return asNotice(channel, event, "trade_seen_twice",
                        Message::of("Channel %1 has booked this trade number for the same order and amount, so it is "
                                    "taken for the same payment.",
                                    quote(twin->value)));
    }
    const auto order = findOrder(rows, event.outTradeNo);
    return {channel, event, kinds::payment, order ? order->key.merchant : platform, paymentRule(channel, event)};
}

Booking asFailedPayment(const ChannelName& channel, const ProviderEvent& event, Rows& rows) {
    const auto order = findOrder(rows, event.outTradeNo);
    return {channel, event, kinds::paymentFailed, order ? order->key.merchant : platform,
            paymentFailedRule(channel, event)};
}

/// A row of a bill may name only the order, and then means the trade that paid it.
void nameTheTrade(ProviderEvent& event, Rows& rows) {
    const auto order = event.tradeNo.value.empty() ? findOrder(rows, event.outTradeNo) : nullptr;
    if (const Standing standing = order ? rows.standing(order->seq) : Standing(); standing.isPaid()) {
        const auto payment = rows.voucher({order->key.merchant, standing.endedBy.value()});
        event.tradeNo = decodePosting(payment->posting).details.tradeNo;
    }
}

/// Money that a provider takes out of a payment, or gives back, unasked.
Booking againstPayment(ChannelName channel, ProviderEvent event, Rows& rows, std::string_view kind) {
    nameTheTrade(event, rows);
    const auto payment = findPayment(rows, channel, event);
    if (!payment) {
        Booking notice = asNotice(
            channel, event, event.isChargeback() ? unknownChargebackCode : unknownRefundCode,
            Message::of("This channel has no payment %1 for that order. If one comes, this is booked against it.",
                        quote(event.tradeNo.value)),
            kind);
        notice.variety += varietyOf(std::string(kind) + ' ' + event.tradeNo.value + ' ' + event.outTradeNo.value);
        return notice;
    }
    channel = payment->posting.details.channel;
    event.outTradeNo = payment->posting.details.outTradeNo;
    // A win that moves nothing would pass the check of the accounts' currency.
    if (event.currency != payment->voucher->currency) {
        return asNotice(
            channel, event, event.isChargeback() ? unknownChargebackCode : unknownRefundCode,
            Message::of("Its payment is in %1, not %2.", payment->voucher->currency.code(), event.currency.code()));
    }
    return {channel,
            event,
            kind,
            payment->voucher->key.merchant,
            event.isChargeback() ? chargebackRule(channel, event) : refundOutsideRule(channel, event),
            providerOf(rows, channel).refundNumbersPerTrade ? varietyOf(event.tradeNo.value) : ""};
}

/// A bill may give a chargeback no number. It is then known by its trade and amount, whichever of the bill and the
/// callback comes first.
ChargebackNo numberOfChargeback(const ChannelName& channel, const ProviderEvent& event, Rows& rows) {
    const ChargebackNo unnumbered = unnumberedChargeback(event.tradeNo, event.amount);
    const ChargebackNo& told = event.chargebackNo.value.empty() ? unnumbered : event.chargebackNo;
    std::optional<ChargebackNo> alike;
    for (const std::string_view kind : {kinds::chargebackOpened, kinds::chargebackWon}) {
        for (const Original& booked : bookedAtProvider(rows, channel, event.tradeNo.value, kind)) {
            const ChargebackNo& number = booked.posting.details.chargebackNo;
            if (number == told) {
                return told;
            }
            if (!alike && booked.voucher->amount == event.amount && (told == unnumbered || number == unnumbered)) {
                alike = number;
            }
        }
    }
    return alike.value_or(told);
}

Booking asChargeback(const ChannelName& channel, ProviderEvent event, Rows& rows) {
    nameTheTrade(event, rows);
    event.chargebackNo = numberOfChargeback(channel, event, rows);
    for (const std::string_view kind : {kinds::chargebackOpened, kinds::chargebackWon}) {
        for (const Original& booked : bookedAtProvider(rows, channel, event.chargebackNo.value, kind)) {
            if (booked.posting.details.chargebackNo == event.chargebackNo && !isOfTrade(booked.posting, event)) {
                return asNotice(channel, event, "trade_differs",
                                Message::of("The book has this number for the trade %1.",
                                            quote(booked.posting.details.tradeNo.value)));
            }
        }
    }
    const bool opens = event.type == EventType::ChargebackOpened;
    return againstPayment(channel, std::move(event), rows, opens ? kinds::chargebackOpened : kinds::chargebackWon);
}

Booking asResultOf(const Voucher& refund, const ChannelName& channel, const ProviderEvent& event, Rows& rows) {
    const Posting posting = decodePosting(refund.posting);
    const std::string number = quote(refund.key.name.value);
    if (!isOfTrade(posting, event)) {
        return asNotice(
            channel, event, "trade_differs",
            Message::of("The book has this number for the trade %1.", quote(posting.details.tradeNo.value)));
    }
    if (const Money due = dueOf(refund, posting); due != event.amount || refund.currency != event.currency) {
        return asNotice(
            channel, event, "refund_amount_differs",
            Message::of("The refund %1 is for %2.", number, formatDecimal(due.minor(), refund.currency.decimals())));
    }
    if (event.type == EventType::RefundStuck) {
        return asNotice(channel, event, refundStuckCode, event.reason);
    }
    const auto has = [&](std::string_view kind) {
        return std::ranges::any_of(rows.withNumber(event.outRefundNo.value), [&](const auto& voucher) {
            return voucher->kind == kind && rows.standing(voucher->seq).state != VoucherState::Reversed;
        });
    };
    const bool failed = event.type == EventType::RefundFailed;
    // To the provider and on its bill, a refund that went to the bank has succeeded.
    if (!failed && event.source != ProviderEvent::Source::Staff && has(kinds::refundDiverted)) {
        return {channel, event, kinds::refundDiverted, refund.key.merchant, refundDivertedRule(channel, event)};
    }
    const bool diverted = event.type == EventType::RefundDiverted;
    if ((diverted || (failed && !has(kinds::refundFailed))) &&
        rows.standing(refund.seq).state == RefundState::Succeeded) {
        return asNotice(channel, event, diverted ? kinds::refundDiverted : "failure_after_refund",
                        Message::of("The refund %1 had been confirmed, and stays so.", number));
    }
    if (diverted) {
        return {channel, event, kinds::refundDiverted, refund.key.merchant, refundDivertedRule(channel, event)};
    }
    return {channel, event, failed ? kinds::refundFailed : kinds::refundSucceeded, refund.key.merchant,
            refundResultRule(channel, event)};
}

Booking asRefundResult(const ChannelName& channel, const ProviderEvent& event, Rows& rows) {
    const bool succeeded = event.type == EventType::RefundSucceeded;
    const auto refund = findRefund(rows, event.outRefundNo);
    // One that a restore had lost can be both: it was booked as made outside before it was posted again.
    if (succeeded && (!refund || firstOfKind(rows, event.outRefundNo.value, kinds::refundOutside))) {
        return againstPayment(channel, event, rows, kinds::refundOutside);
    }
    if (refund) {
        if (const ChannelName own = decodePosting(refund->posting).details.channel; ofOneProvider(rows, channel, own)) {
            return asResultOf(*refund, own, event, rows);
        }
    } else if (!bookedAtProvider(rows, channel, event.outRefundNo.value, kinds::refundOutside).empty()) {
        return asNotice(channel, event, "failure_after_refund",
                        Message::of("The refund %1 had been confirmed, and stays so.", quote(event.outRefundNo.value)));
    }
    return asNotice(channel, event, unknownRefundCode,
                    Message::of("This channel has no refund %1.", quote(event.outRefundNo.value)));
}

} // namespace

Booking bookingOf(const ChannelName& channel, ProviderEvent event, Rows& rows) {
    switch (event.type) {
    case EventType::Misdirected:
        return asNotice(channel, event, "misdirected", event.reason);
    case EventType::PaymentSucceeded:
        return asPayment(channel, std::move(event), rows);
    case EventType::PaymentFailed:
        return asFailedPayment(channel, event, rows);
    case EventType::ChargebackOpened:
    case EventType::ChargebackWon:
        return asChargeback(channel, std::move(event), rows);
    default:
        return asRefundResult(channel, event, rows);
    }
}

Booking asNotice(const ChannelName& channel, const ProviderEvent& event, std::string_view code, Message detail,
                 std::string_view waitsAs) {
    return {channel,
            event,
            kinds::notice,
            platform,
            noticeRule(channel, event, {std::string(code), std::move(detail)}, waitsAs),
            '/' + std::string(code)};
}

std::string varietyOf(const std::string& text) {
    return '/' + toHex(crypto::sha256(text)).substr(0, 16);
}

} // namespace counterfoil::rules
