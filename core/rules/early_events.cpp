#include "core/rules/early_events.h"

#include "core/rules/event_rule.h"
#include "core/rules/trade.h"

namespace counterfoil::rules {
namespace {

std::vector<Original> waitingNotices(Rows& rows, const ChannelName& channel, const ProviderEvent& event) {
    std::vector<Original> notices = bookedAtProvider(rows, channel, event.tradeNo.value, noticeKindName);
    std::erase_if(notices, [&](const Original& notice) {
        return !notice.posting.details.contains("waits_as") || !isOfTrade(notice.posting, event) ||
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
    for (const Original& notice : waitingNotices(rows, channel, payment)) {
        events.push_back(eventKeptBy(notice));
    }
    return events;
}

void resolveEarlyNotices(Rows& rows, const ChannelName& channel, const ProviderEvent& event, std::string_view kind,
                         Effects& effects) {
    for (Original& notice : waitingNotices(rows, channel, event)) {
        if (notice.posting.detail("waits_as") == kind && subjectOf(eventKeptBy(notice)) == subjectOf(event)) {
            notice.standing.exception->state = states::resolved;
            effects.standings.push_back(notice.standing);
        }
    }
}

} // namespace counterfoil::rules
