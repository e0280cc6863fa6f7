#pragma once

#include "core/model/json.h"
#include "server/http/server.h"
#include "tests/faults/callback.h"
#include "tests/faults/evidence.h"

#include <deque>
#include <mutex>
#include <optional>
#include <set>

namespace counterfoil::faults {

/// The checkout of a generic channel. It records each refund that it is asked for, and fails one in ten, as
/// well as those for which its own refunds have left too little.
class Provider {
public:
    static constexpr const char* channel = "checkout";

    Provider();

    std::string url() const { return server_.url() + "/refunds"; }
    /// Takes a buyer's money, and returns the event that reports it.
    json::object pay(const std::string& outTradeNo, const std::string& tradeNo, std::int64_t amount);
    /// Refunds some of a payment unasked, and returns the event that reports it. Empty if less than that is left.
    std::optional<json::object> refundUnasked(const json::object& trade, const std::string& number);
    /// Returns the event of this type, `chargeback.opened` or `chargeback.won`.
    json::object chargeBack(const std::string& type, const json::object& trade, const std::string& number);
    /// The event that reports the end of a refund, if one is waiting to be sent.
    std::optional<json::object> takeRefundResult();
    ProviderRecords records() const;

    static Callback callbackOf(const json::object& event, const std::string& secret);

private:
    void refund(json::object request);

    mutable std::mutex mutex_;
    ProviderRecords records_;
    std::map<std::string, bool> failsByRefundNumber_;
    /// By trade number.
    std::map<std::string, std::int64_t> refunded_;
    std::set<std::string> refundedUnasked_;
    std::deque<json::object> results_;
    http::Server server_;
};

} // namespace counterfoil::faults
