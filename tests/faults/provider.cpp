#include "tests/faults/provider.h"

#include "core/crypto/webhook_signature.h"
#include "tests/support/vouchers.h"

#include <algorithm>

namespace counterfoil::faults {
namespace {

std::string kindOfEvent(const json::object& event) {
    std::string kind = event.at("type") == "payment.succeeded" ? "payment" : stringOf(event.at("type"));
    std::ranges::replace(kind, '.', '_');
    return kind;
}

} // namespace

Provider::Provider()
    : server_({.listen = "127.0.0.1:0"}, [this](http::Request&& request, const http::Reply& reply) {
          refund(json::parse(request.body).as_object());
          reply({});
      }) {}

json::object Provider::pay(const std::string& outTradeNo, const std::string& tradeNo, std::int64_t amount) {
    const std::scoped_lock lock(mutex_);
    records_.payments[tradeNo] = amount;
    return {{"type", "payment.succeeded"},
            {"out_trade_no", outTradeNo},
            {"trade_no", tradeNo},
            {"amount", amount},
            {"currency", "CNY"}};
}

void Provider::refund(json::object request) {
    const std::scoped_lock lock(mutex_);
    const std::string number = stringOf(request.at("out_refund_no"));
    const std::string tradeNo = stringOf(request.at("trade_no"));
    const std::int64_t amount = request.at("amount").as_int64();
    // Any other refund beyond the payment is the book's mistake, and is paid so that the checker sees it.
    const bool tooLate = refundedUnasked_.contains(tradeNo) && refunded_[tradeNo] + amount > records_.payments[tradeNo];
    const auto [known, isNew] = failsByRefundNumber_.try_emplace(number, tooLate || digestOf(number) % 10 == 0);
    const bool fails = known->second;
    records_.refunds.push_back({number, tradeNo, amount, fails});
    if (isNew) {
        refunded_[tradeNo] += fails ? 0 : amount;
        request["type"] = fails ? "refund.failed" : "refund.succeeded";
        results_.push_back(std::move(request));
    }
}

std::optional<json::object> Provider::refundUnasked(const json::object& trade, const std::string& number) {
    const std::scoped_lock lock(mutex_);
    const std::string tradeNo = stringOf(trade.at("trade_no"));
    const std::int64_t amount = trade.at("amount").as_int64();
    if (refunded_[tradeNo] + amount > records_.payments.at(tradeNo)) {
        return std::nullopt;
    }
    refunded_[tradeNo] += amount;
    refundedUnasked_.insert(tradeNo);
    records_.unasked[{"refund_outside", number}] = {tradeNo, amount};
    return test::with(trade, {{"type", "refund.succeeded"}, {"out_refund_no", number}});
}

json::object Provider::chargeBack(const std::string& type, const json::object& trade, const std::string& number) {
    const std::scoped_lock lock(mutex_);
    json::object event = test::with(trade, {{"type", type}, {"chargeback_no", number}, {"fee", 15}});
    records_.unasked[{kindOfEvent(event), number}] = {stringOf(trade.at("trade_no")), trade.at("amount").as_int64()};
    return event;
}

std::optional<json::object> Provider::takeRefundResult() {
    const std::scoped_lock lock(mutex_);
    if (results_.empty()) {
        return std::nullopt;
    }
    json::object result = std::move(results_.front());
    results_.pop_front();
    return result;
}

ProviderRecords Provider::records() const {
    const std::scoped_lock lock(mutex_);
    return records_;
}

Callback Provider::callbackOf(const json::object& event, const std::string& secret) {
    const std::string kind = kindOfEvent(event);
    const char* otherwise = event.contains("chargeback_no") ? "chargeback_no" : "trade_no";
    const std::string subject = stringOf(event.at(event.contains("out_refund_no") ? "out_refund_no" : otherwise));
    return {kind, channel, subject, [id = kind + subject, body = json::serialize(event), secret] {
                const std::string time = std::to_string(std::time(nullptr));
                return outbound::Call{.headers = {{"webhook-id", id},
                                                  {"webhook-timestamp", time},
                                                  {"webhook-signature", crypto::signWebhook(secret, {id, time, body})}},
                                      .body = body};
            }};
}

} // namespace counterfoil::faults
