#include "core/rules/payments/event_rule.h"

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
    effects.details.channel = channel;
    effects.details.outTradeNo = event.outTradeNo;
    effects.details.tradeNo = event.tradeNo;
    effects.details.outRefundNo = event.outRefundNo;
    if (event.isChargeback()) {
        effects.details.chargebackNo = event.chargebackNo;
    }
    effects.details.fromBill = event.source == ProviderEvent::Source::Bill;
    effects.details.providerTime = at;
    return effects;
}

Effects EventRule::withMoney(const Context& context, Effects effects) const {
    effects.currency = event.currency;
    effects.amount = event.amount;
    effects.numbers.push_back(providerDayNumber(channel, context.book.zone.dateOf(event.at.value_or(context.now))));
    return described(context, std::move(effects));
}

} // namespace counterfoil::rules
