#pragma once

#include "tests/providers/alipay/stand_in.h"
#include "tests/providers/wechat/stand_in.h"
#include "tests/support/vouchers.h"

#include <atomic>

/// Waits for what a server does in its own time.
#define EVENTUALLY(actual, expected) QTRY_COMPARE_WITH_TIMEOUT(actual, expected, counterfoil::test::patienceMs)

namespace counterfoil::test {

json::object orderOf(const std::string& orderNo, std::int64_t amount, const json::object& more = {});
json::object refundOf(const std::string& orderNo, const std::string& ref, std::int64_t amount);
json::object holdOf(const std::string& orderNo, const std::string& from, const std::string& to, std::int64_t amount);
/// A `close`, `capture` or `release`.
json::object endingOf(const std::string& orderNo, const std::string& kind, const std::string& ref);
json::object payoutOf(const std::string& orderNo, std::int64_t amount);

/// What /status says of a voucher.
std::string stateOf(Client& merchant, const std::string& orderNo);
/// An order's state, paid and refunded, as in "paid 100 40".
std::string figuresOf(Client& merchant, const std::string& orderNo);
/// An account's balance and held money, or an item's stock on hand and reserved, as in "100 80".
std::string moneyIn(Client& merchant, const std::string& account);
std::string stockOf(Client& merchant, const std::string& sku);
/// The merchant's vouchers of one kind.
json::array vouchersOf(TestMerchant& merchant, const std::string& kind);

/// Credits less debits.
std::int64_t platformBalance(const TestBook& book, const std::string& account);
/// The exceptions that a number leads to, as in "late_payment refunding, refund_stuck open".
std::string exceptionsAbout(const TestBook& book, const std::string& number);
/// The seq of the first of them, for a command.
std::string exceptionSeq(const TestBook& book, const std::string& number);
/// Makes a voucher unreadable, or readable again.
void reversePosting(TestBook& book, std::int64_t seq);

/// A new generic channel, and the checkout that reports to it. Any thread may use it.
class Checkout {
public:
    Checkout(const TestBook& book, const TestServer& server, const Arguments& channelArguments = {});

    /// Signs the event and sends it.
    Answer send(const json::object& event) const;
    /// An event about an order's or refund's voucher. `changes` replace or add members.
    Answer report(const std::string& type, const json::value& voucher, const json::object& changes = {}) const;
    Answer pay(const Answer& order, const std::string& tradeNo) const {
        return report("payment.succeeded", order.json(), {{"trade_no", tradeNo}});
    }

    const std::string name;
    std::string secret;

private:
    std::string serverUrl_;
};

/// `channel add` for a stand-in, with its keys in files.
Arguments channelCommand(const TestBook& book, const TestServer& server, const std::string& name,
                         const StandIn& provider);
Arguments channelCommand(const std::string& keyFilesStart, const std::string& serverUrl, const std::string& name,
                         const StandIn& provider);

/// Posts an order and opens its trade. Returns its out_trade_no.
std::string openTrade(TestMerchant& merchant, const json::object& order, const std::string& channel);

/// A merchant's endpoint, which keeps what it is sent.
class Endpoint {
public:
    Endpoint();

    std::string url() const { return server_.url() + "/hook?token=t"; }
    /// 0 never answers.
    void answerWith(int status, const std::string& retryAfter = "");
    std::vector<http::Request> received() const;

private:
    mutable std::mutex mutex_;
    int status_ = 200;
    std::string retryAfter_;
    std::vector<http::Request> received_;
    std::vector<http::Reply> unanswered_;
    http::Server server_;
};

} // namespace counterfoil::test
