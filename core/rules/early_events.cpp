#include "core/rules/early_events.h"

#include "core/rules/event_rule.h"
#include "core/rules/trade.h"

namespace counterfoil::rules {
namespace {

/// Those with this number that are about the event's trade, and still need a person.
std::vector<Original> openNotices(Rows& rows, const ChannelName& channel, const ProviderEvent& event,
                                  const std::string& number) {
    std::vector<Original> notices = bookedAtProvider(rows, channel, number, noticeKindName);
    std::erase_if(notices, [&](const Original& notice) {
        return !isOfTrade(notice.posting, event) || !notice.standing.exception ||
               notice.standing.exception->state != states::open;
    });
    return notices;
}

ProviderEvent eventKeptBy(const Original& notice) {
    using enum ProviderEvent::Type;
    const Posting& posting = notice.posting;
    const std::string kind = posting.detail("waits_as");
    const auto chargeback = kind == chargebackOpenedKindName ? ChargebackOpened : ChargebackWon;
    return {.type = kind == refundOutsideKindName ? RefundSucceeded : chargeback,
            .outTradeNo = OutTradeNo(posting.detail("out_trade_no")),
            .tradeNo = TradeNo(posting.detail("trade_no")),
            .outRefundNo = OutRefundNo(posting.detail("out_refund_no")),
            .chargebackNo = ChargebackNo(posting.detail("chargeback_no")),
            .amount = notice.voucher->amount,
            .currency = notice.voucher->currency,
            .fee = Money(posting.details.at("fee").as_int64()),
            .at = parseInstant(posting.detail("provider_time")),
            .reason = notice.voucher->memo,
            .raw = notice.voucher->evidence,
            .source =
                posting.details.contains("from_bill") ? ProviderEvent::Source::Bill : ProviderEvent::Source::Provider};
}

} // namespace

json::object waitingAs(std::string_view kind, const ProviderEvent& event) {
    return {{"waits_as", kind}, {"fee", event.fee.minor()}};
}

std::vector<ProviderEvent> earlyEvents(Rows& rows, const ChannelName& channel, const ProviderEvent& payment) {
    std::vector<ProviderEvent> events;
    for (const Original& notice : openNotices(rows, channel, payment, payment.tradeNo.value)) {
        if (notice.posting.details.contains("waits_as")) {
            events.push_back(eventKeptBy(notice));
        }
    }
    return events;
}

void resolveEarlyNotices(Rows& rows, const ChannelName& channel, const ProviderEvent& event, std::string_view kind,
                         Effects& effects) {
    for (Original& notice : openNotices(rows, channel, event, subjectOf(event))) {
        const Posting& posting = notice.posting;
        const bool same = event.isChargeback() ? posting.detail("waits_as") == kind &&
                                                     posting.detail("chargeback_no") == subjectOf(event)
                                               : notice.standing.exception->code == unknownRefundCode &&
                                                     posting.detail("out_refund_no") == subjectOf(event);
        if (same) {
            notice.standing.exception->state = states::resolved;
            effects.standings.push_back(notice.standing);
        }
    }
}

} // namespace counterfoil::rules
