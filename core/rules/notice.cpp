#include "core/rules/event_rule.h"
#include "core/rules/provider_numbers.h"

namespace counterfoil::rules {
namespace {

/// Keeps a provider's message that moves no money but needs a person.
class Notice : public EventRule {
public:
    Notice(const ChannelName& from, const ProviderEvent& told, StaffException exception, json::object details)
        : EventRule(from, told), exception_(std::move(exception)), details_(std::move(details)) {}

    Effects decide(const Context& context) const override {
        Effects effects{.currency = event.currency,
                        .amount = event.amount,
                        .numbers = {event.outTradeNo.value, subjectOf(event)},
                        .details = details_};
        if (!details_.empty()) {
            // By this, the payment that it waits for finds it.
            effects.numbers.push_back(event.tradeNo.value);
        }
        Standing standing{.voucher = context.seq};
        if (exception_.code == refundStuckCode) {
            // It goes on the refund, whose end then resolves it.
            standing = context.rows.standing(findRefund(context.rows, event.outRefundNo)->seq);
        }
        if (standing.voucher == context.seq || standing.state == states::pending) {
            standing.exception = exception_;
            effects.standings = {standing};
        }
        return described(context, std::move(effects));
    }

private:
    StaffException exception_;
    json::object details_;
};

} // namespace

std::shared_ptr<const Rule> noticeRule(const ChannelName& channel, const ProviderEvent& event, StaffException exception,
                                       json::object details) {
    return std::make_shared<const Notice>(channel, event, std::move(exception), std::move(details));
}

} // namespace counterfoil::rules
