#include "core/model/terms.h"

#include <algorithm>

namespace counterfoil {

Money Fee::on(Money collected) const {
    const Money byRate = collected.share(bps, maxFeeBps);
    return byRate + std::min(fixed, collected - byRate);
}

json::object toJson(const OrderTerms& terms) {
    json::object object;
    if (terms.feeFixed != Money()) {
        object["fee_fixed"] = terms.feeFixed.minor();
    }
    if (!terms.channelFees.empty()) {
        json::object& fees = object["channel_fees"].emplace_object();
        for (const auto& [channel, fee] : terms.channelFees) {
            fees[channel.value] = {{"fee_bps", fee.bps}, {"fee_fixed", fee.fixed.minor()}};
        }
    }
    if (!terms.channels.empty()) {
        json::array& names = object["channels"].emplace_array();
        for (const ChannelName& channel : terms.channels) {
            names.emplace_back(channel.value);
        }
    }
    if (terms.maySplit) {
        object["may_split"] = true;
    }
    if (terms.delay.count() != 0) {
        object["delay_days"] = terms.delay.count();
    }
    return object;
}

OrderTerms orderTermsFromJson(const json::object& object) {
    OrderTerms terms{.maySplit = object.contains("may_split")};
    if (const json::value* fixed = object.if_contains("fee_fixed")) {
        terms.feeFixed = Money(fixed->as_int64());
    }
    if (const json::value* fees = object.if_contains("channel_fees")) {
        for (const auto& fee : fees->as_object()) {
            terms.channelFees[ChannelName(fee.key())] = {fee.value().at("fee_bps").to_number<int>(),
                                                         Money(fee.value().at("fee_fixed").as_int64())};
        }
    }
    if (const json::value* names = object.if_contains("channels")) {
        for (const json::value& name : names->as_array()) {
            terms.channels.emplace(stringOf(name));
        }
    }
    if (const json::value* days = object.if_contains("delay_days")) {
        terms.delay = std::chrono::days(days->as_int64());
    }
    return terms;
}

} // namespace counterfoil
