#pragma once

// The steps that the rules' cases are written in.

#include "core/rules/payments/provider_events.h"
#include "core/rules/payments/provider_numbers.h"
#include "tests/unit/rules_cases.h"

namespace counterfoil::test::rule_cases {

using Cases = std::vector<RuleCase>;
using enum ProviderEvent::Type;
using enum ProviderEvent::Source;

inline std::string requestText(const char* number, const char* kind, const json::object& members) {
    json::object request{{"order_no", number}, {"kind", kind}};
    request.insert(members.begin(), members.end());
    return json::serialize(request);
}

/// The merchant's request.
inline RuleStep ask(const char* number, const char* kind, const json::object& members = {}) {
    return [text = requestText(number, kind, members)](RulesBook& book) {
        book.post(rules::parseRequest(book.shop.id, text));
    };
}

/// The platform's, in the merchant's name.
inline RuleStep act(const char* number, const char* kind, const json::object& members = {}) {
    return [text = requestText(number, kind, members)](RulesBook& book) {
        book.post(rules::parseRequest(book.shop.id, text, rules::Origin::Platform));
    };
}

inline json::object adding(json::object members, const json::object& more) {
    members.insert(more.begin(), more.end());
    return members;
}

inline json::object approved(const json::object& members) {
    return adding(members, {{"maker", "li"}, {"approver", "wu"}});
}

inline json::object moving(const char* from, const char* to, std::int64_t debit, std::int64_t credit) {
    return {{"currency", "CNY"},
            {"lines", json::array{json::object{{"account", from}, {"debit", debit}},
                                  json::object{{"account", to}, {"credit", credit}}}}};
}

inline json::object moving(const char* from, const char* to, std::int64_t amount) {
    return moving(from, to, amount, amount);
}

inline json::object items(const char* sku, int quantity, const json::object& more = {}) {
    return {{"items", json::array({json::value(adding({{"sku", sku}, {"quantity", quantity}}, more))})}};
}

inline json::object tea(int quantity) {
    return items("tea", quantity);
}

inline json::object on(const char* ref, const json::object& more = {}) {
    return adding({{"ref", ref}}, more);
}

inline RuleStep after(std::chrono::hours time) {
    return [time](RulesBook& book) { book.head.lastTime += time; };
}

inline RuleStep correct(const char* ref) {
    return act("correction/1", "correction", approved(on(ref)));
}

/// Of the first payment.
inline RuleStep resolve(const json::object& members = {}) {
    return act("resolution/1", "resolution",
               adding({{"subject", {{"merchant_id", 0}, {"order_no", "payment/wechat/W1"}}}}, members));
}

/// What a provider says of the order O, or of its refund R.
struct Told {
    ProviderEvent::Type type;
    std::int64_t amount = 1000;
    const char* trade = "W1";
    const char* order = "O";
    const char* refund = "R";
    const char* channel = "wechat";
    ProviderEvent::Source source = Provider;
    std::int64_t fee = 0;

    void operator()(RulesBook& book) const {
        const auto numberOf = [&book](char initial, const char* orderNo) {
            const VoucherKey key{book.shop.id, OrderNo(orderNo)};
            return rules::numberForProviders(initial, {book, book.info, book.head, key});
        };
        ProviderEvent event{.type = type,
                            .outTradeNo = OutTradeNo(numberOf('T', order)),
                            .tradeNo = TradeNo(trade),
                            .amount = Money(amount),
                            .fee = Money(fee),
                            .source = source};
        if (event.isChargeback()) {
            event.chargebackNo.value = "C1";
        } else if (type != PaymentSucceeded && type != PaymentFailed && type != Misdirected) {
            event.outRefundNo.value = numberOf('R', refund);
        }
        if (type == RefundFailed || type == RefundStuck) {
            event.reason = Message::of("WeChat Pay reports the refund as %1.", "ABNORMAL");
        }
        const ChannelName from(channel);
        try {
            book.post(rules::requestForEvent(from, event, book));
        } catch (const Failure& refusal) {
            const auto notice = rules::noticeOfRefusal(from, event, refusal.problem(), book);
            if (!notice) {
                throw;
            }
            book.post(*notice);
        }
    }
};

inline void freezeShop(RulesBook& book) {
    book.shop.frozen = true;
}

inline void freezeBalance(RulesBook& book) {
    book.accounts.at(balanceAccountOf(book.shop.id)).frozen = true;
}

/// Of funding, shares and held proceeds.
Cases ofMarketplace();

} // namespace counterfoil::test::rule_cases
