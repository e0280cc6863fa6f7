#include "core/office/payments/provider_events.h"

#include "core/rules/payments/early_events.h"
#include "core/rules/payments/provider_events.h"
#include "core/store/payments/bill_fees.h"

namespace counterfoil::office {
namespace {

/// Books what was waiting for a payment, or for a fuller report of it.
void postWhatFollows(posting::Group& group, const ChannelName& channel, const ProviderEvent& event,
                     const posting::Outcome& payment, const std::string& caller) {
    if (const auto paying = rules::requestToPayOrder(*payment.voucher, event.outTradeNo, group.rows())) {
        group.post(*paying, {.label = caller});
    }
    if (payment.replayed) {
        return;
    }
    const std::vector<ProviderEvent> early = rules::earlyEvents(group.rows(), channel, event);
    for (const ProviderEvent& waiting : early) {
        postEvent(group, channel, waiting, caller);
    }
    if (event.refundedSince && early.empty()) {
        group.postUnchecked(rules::noticeOfUnknownRefunds(channel, event, group.rows()), {.label = caller});
    }
}

} // namespace

posting::Outcome postEvent(posting::Group& group, const ChannelName& channel, const ProviderEvent& event,
                           const std::string& caller) {
    // A bill that came first books the fee with its others.
    if (event.fee != Money() && store::billChargesForChargeback(group.db(), channel, event.tradeNo)) {
        ProviderEvent withoutFee = event;
        withoutFee.fee = Money();
        return postEvent(group, channel, withoutFee, caller);
    }
    // Making the request has already looked for an earlier voucher.
    posting::Outcome outcome =
        group.postUnchecked(rules::requestForEvent(channel, event, group.rows()), {.label = caller});
    if (outcome.problem) {
        if (const auto notice = rules::noticeOfRefusal(channel, event, *outcome.problem, group.rows())) {
            group.postUnchecked(*notice, {.label = caller});
        }
    } else if (outcome.voucher->kind == kinds::payment) {
        postWhatFollows(group, channel, event, outcome, caller);
    }
    return outcome;
}

posting::Change changeForEvent(const ChannelName& channel, ProviderEvent event, std::string caller, EventDone done) {
    const auto outcome = std::make_shared<posting::Outcome>();
    posting::Change change{.bytes = event.raw.size()};
    rules::needsOfEvent(event, change.needs);
    change.run = [outcome, channel, event = std::move(event), caller = std::move(caller)](
                     posting::Group& group, posting::Try) { *outcome = postEvent(group, channel, event, caller); };
    change.done = [outcome, done = std::move(done)](const std::exception_ptr& error) { done(*outcome, error); };
    return change;
}

void bookEvent(posting::Book& book, const ChannelName& channel, ProviderEvent event, std::string caller) {
    posting::Outcome outcome;
    book.submitAndWait(
        changeForEvent(channel, std::move(event), std::move(caller),
                       [&](const posting::Outcome& booked, const std::exception_ptr&) { outcome = booked; }));
    outcome.require();
}

} // namespace counterfoil::office
