#pragma once

#include "core/model/json.h"
#include "core/model/provider_ids.h"
#include "core/values/money.h"

#include <chrono>
#include <map>
#include <set>

namespace counterfoil {

inline constexpr int maxFeeBps = 10'000;
inline constexpr std::chrono::days longestDelay(366);

/// What the platform charges for a payment.
struct Fee {
    /// In hundredths of a percent.
    int bps = 0;
    Money fixed;

    /// Never more than was collected.
    Money on(Money collected) const;
    friend bool operator==(const Fee&, const Fee&) = default;
};

/// What a merchant's orders are subject to, besides its usual rate.
struct OrderTerms {
    Money feeFixed;
    /// Each stands in for the usual fee on one channel.
    std::map<ChannelName, Fee> channelFees;
    /// Those that may pay its orders; all, if it is empty.
    std::set<ChannelName> channels;
    /// Whether its orders may give shares to other merchants.
    bool maySplit = false;
    /// How long its receipts are held at the least.
    std::chrono::days delay{0};

    bool allows(const ChannelName& channel) const { return channels.empty() || channels.contains(channel); }
    friend bool operator==(const OrderTerms&, const OrderTerms&) = default;
};

/// As they are stored and put on the chain. What is as usual is left out.
json::object toJson(const OrderTerms& terms);
OrderTerms orderTermsFromJson(const json::object& object);

} // namespace counterfoil
