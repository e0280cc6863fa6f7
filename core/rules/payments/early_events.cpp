#include "core/rules/payments/early_events.h"

#include "core/rules/payments/event_rule.h"
#include "core/rules/payments/trade.h"

namespace counterfoil::rules {
namespace {

/// Those with this number that are about the event's trade, and still need a person.
std::vector<Original> openNotices(Rows& rows, const ChannelName& channel, const ProviderEvent& event,
                                  const std::string& number) {
    std::vector<Original> notices = bookedAtProvider(rows, channel, number, kinds::notice);
    std::erase_if(notices, [&](const Original& notice) {
        return !isOfTrade(notice.posting, event) || !notice.standing.exception ||
               notice.standing.exception->state != ExceptionState::Open;
    });
    return notices;
}

ProviderEvent eventKeptBy(const Original& notice) {
    using enum ProviderEvent::Type;
    const Details& details = notice.posting.details;
    const std::string& kind = details.waitsAs;
    const auto chargeback = kind == kinds::chargebackOpened ? ChargebackOpened : ChargebackWon;
    return {.type = kind == kinds::refundOutside ? RefundSucceeded : chargeback,
            .outTradeNo = details.outTradeNo,
            .tradeNo = details.tradeNo,
            .outRefundNo = details.outRefundNo,
            .chargebackNo = details.chargebackNo,
            .amount = notice.voucher->amount,
            .currency = notice.voucher->currency,
            .fee = details.fee.value(),
            .at = details.providerTime,
            .reason = Message::verbatim(notice.voucher->memo),
            .raw = notice.voucher->evidence,
            .source = details.fromBill ? ProviderEvent::Source::Bill : ProviderEvent::Source::Provider};
}

} // namespace

std::vector<ProviderEvent> earlyEvents(Rows& rows, const ChannelName& channel, const ProviderEvent& payment) {
    std::vector<ProviderEvent> events;
    for (const Original& notice : openNotices(rows, channel, payment, payment.tradeNo.value)) {
        if (!notice.posting.details.waitsAs.empty()) {
            events.push_back(eventKeptBy(notice));
        }
    }
    return events;
}

void resolveEarlyNotices(Rows& rows, const ChannelName& channel, const ProviderEvent& event, std::string_view kind,
                         Effects& effects) {
    for (Original& notice : openNotices(rows, channel, event, subjectOf(event))) {
        const Details& details = notice.posting.details;
        const bool same =
            event.isChargeback()
                ? details.waitsAs == kind && details.chargebackNo.value == subjectOf(event)
                : notice.standing.exception->code == unknownRefundCode && details.outRefundNo.value == subjectOf(event);
        if (same) {
            notice.standing.exception->state = ExceptionState::Resolved;
            effects.standings.push_back(notice.standing);
        }
    }
}

} // namespace counterfoil::rules
