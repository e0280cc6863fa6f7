#include "core/rules/event_rule.h"

#include <algorithm>

namespace counterfoil::rules {

const std::string& subjectOf(const ProviderEvent& event) {
    if (event.isChargeback()) {
        return event.chargebackNo.value;
    }
    return event.outRefundNo.value.empty() ? event.tradeNo.value : event.outRefundNo.value;
}

Effects EventRule::described(const Context& context, Effects effects) const {
    const Instant at = event.at.value_or(context.now);
    const Date earliest = std::max(
        {context.head.firstOpenDay, effects.date.value_or(Date()), effects.original ? effects.original->date : Date()});
    effects.date = std::min(std::max(context.book.zone.dateOf(at), earliest), context.today);
    // A bill may leave some out, and a provider may use one text for two of them.
    std::erase(effects.numbers, "");
    std::ranges::sort(effects.numbers);
    effects.numbers.erase(std::unique(effects.numbers.begin(), effects.numbers.end()), effects.numbers.end());
    effects.details["channel"] = channel.value;
    effects.details["out_trade_no"] = event.outTradeNo.value;
    effects.details["trade_no"] = event.tradeNo.value;
    if (!event.outRefundNo.value.empty()) {
        effects.details["out_refund_no"] = event.outRefundNo.value;
    }
    if (event.isChargeback()) {
        effects.details["chargeback_no"] = event.chargebackNo.value;
    }
    if (event.source == ProviderEvent::Source::Bill) {
        effects.details["from_bill"] = true;
    }
    effects.details["provider_time"] = formatInstant(at);
    return effects;
}

Effects EventRule::withMoney(const Context& context, Effects effects) const {
    effects.currency = event.currency;
    effects.amount = event.amount;
    effects.numbers.push_back(providerDayNumber(channel, context.book.zone.dateOf(event.at.value_or(context.now))));
    return described(context, std::move(effects));
}

} // namespace counterfoil::rules
