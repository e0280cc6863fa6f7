#pragma once

#include "core/crypto/rsa.h"
#include "core/model/channel_settings.h"
#include "core/model/provider.h"
#include "server/http/server.h"
#include "server/outbound/client.h"

#include <atomic>
#include <deque>
#include <mutex>

namespace counterfoil::test {

/// Calls a server that the test has started on this machine.
outbound::Answer sendLocally(const outbound::Call& call);

/// A payment provider on a loopback port, with keys made for the occasion. It checks the signature of each call.
/// Its callbacks are handed to the test, which can send them twice, late, in any order or never.
class StandIn {
public:
    /// What can befall a call.
    enum class Mishap {
        Down,       ///< neither it nor any later one arrives
        Lost,       ///< it never arrives
        AnswerLost, ///< it is carried out, and the caller hears only of an error
        AnswerHeld, ///< it is carried out, and the answer waits for releaseAnswers()
        Forged,     ///< it is carried out, and the answer has a wrong signature
    };

    /// How refunds that arrive from now on fare.
    enum class Refunds { Succeed, StayOpen, LackFunds, TooLate };

    struct Trade {
        std::int64_t amount = 0;
        std::string notifyUrl;
        /// Empty until it is paid.
        std::string tradeNo;
        bool closed = false;
        /// The call that opened it, which a repeat has to equal.
        json::object terms;
        std::string description;
        std::optional<Instant> expiresAt;
        /// Until then Alipay has only a code, and no trade.
        bool scanned = false;
    };

    struct Refund {
        std::string outTradeNo;
        std::int64_t amount = 0;
        /// In WeChat's words: PROCESSING, SUCCESS, CLOSED or ABNORMAL.
        std::string status;
        std::string receiver = "支付用户零钱";
    };

    virtual ~StandIn() = default;

    /// What a channel needs to work with this provider, except its notify URL.
    virtual ChannelSettings settings() const = 0;

    /// A buyer scans the code, and does not pay yet.
    void scan(const std::string& outTradeNo);
    /// A buyer pays an open trade, in full. Returns the callback.
    outbound::Call pay(const std::string& outTradeNo);
    /// The callback for a paid trade, newly signed. `changes` replace or add members.
    virtual outbound::Call paymentCallback(const std::string& outTradeNo, const json::object& changes = {}) = 0;

    /// Someone refunds a paid trade in the provider's own console.
    void refundInConsole(const std::string& outTradeNo, const std::string& outRefundNo, std::int64_t amount);

    /// The mishaps befall the next calls about this trade or refund, one each.
    void befall(const std::string& number, std::initializer_list<Mishap> mishaps);
    void releaseAnswers();
    std::size_t heldAnswers() const;
    void setRefunds(Refunds fare);
    /// From now on WeChat Pay spells its codes without underscores. Alipay signs before it escapes slashes, and answers
    /// TRADE_NOT_EXIST about an unknown refund.
    void useOtherManners() { otherManners = true; }

    Trade trade(const std::string& outTradeNo) const;
    /// Money that has gone back, or is on its way back, to the buyer.
    std::int64_t refunded(const std::string& outTradeNo) const;
    /// By out_refund_no.
    std::map<std::string, Refund> allRefunds() const;
    int badSignatures() const;
    /// How many calls have named this trade or refund.
    std::ptrdiff_t callsAbout(const std::string& number) const;

protected:
    /// The derived class starts and stops the server, so that no call meets it half built.
    void start();
    void stop() { server_->stop(); }
    std::string url() const { return server_->url(); }

    /// Called with the lock held.
    virtual http::Response answer(const http::Request& request, bool forged) = 0;
    /// Why a trade was not opened.
    enum class Objection { BadTerms, OverTheLimit, OtherTerms, Paid, Closed };
    /// Registers a trade once, however often it is asked for on the same terms.
    std::optional<Objection> takeTrade(const std::string& outTradeNo, Trade wanted);
    bool refundsAreTooLate() const { return refundsFare_ == Refunds::TooLate; }
    /// Registers a refund once, however often it is asked for. Null if it is refused.
    const Refund* takeRefund(const std::string& outRefundNo, const std::string& tradeNo, std::int64_t amount);
    std::string signedByProvider(std::string_view message) const;
    bool signedByPlatform(std::string_view message, std::string_view signature);

    const crypto::RsaPrivateKey providerKey = crypto::RsaPrivateKey::generate();
    const crypto::RsaPrivateKey platformKey = crypto::RsaPrivateKey::generate();
    mutable std::recursive_mutex mutex;
    std::atomic<bool> otherManners = false;
    std::map<std::string, Trade> trades;
    std::map<std::string, Refund> refunds;

private:
    void handle(const http::Request& request, const http::Reply& reply);

    std::map<std::string, std::deque<Mishap>> mishaps_;
    std::vector<std::function<void()>> held_;
    Refunds refundsFare_ = Refunds::Succeed;
    int badSignatures_ = 0;
    std::vector<std::string> calls_;
    std::unique_ptr<http::Server> server_;
};

class WechatStandIn final : public StandIn {
public:
    WechatStandIn();
    ~WechatStandIn() override { stop(); }

    ChannelSettings settings() const override;
    outbound::Call paymentCallback(const std::string& outTradeNo, const json::object& changes = {}) override;
    /// Moves an open refund to `status`, and returns the callback.
    outbound::Call endRefund(const std::string& outRefundNo, const std::string& status,
                             const std::string& receiver = "支付用户零钱");
    /// A platform certificate, in PEM, that is in force from then for five years or for `life`.
    std::string issueCertificate(std::uint64_t serial, Instant from, std::chrono::days life = std::chrono::days(1825));
    /// Callbacks are signed with this key from now on. An answer is signed with the one that its call names.
    void signCallbacksWith(const std::string& keyId);
    std::string lastNamedKey() const;
    /// Any resource, encrypted and signed.
    outbound::Call callback(const std::string& url, const std::string& type, std::string_view resource) const;
    /// The same callback with the kind of signature that WeChat sends to see whether it is checked.
    static outbound::Call asProbe(outbound::Call callback);

private:
    http::Response answer(const http::Request& request, bool forged) override;
    std::pair<int, json::object> serve(const http::Request& request);
    std::pair<int, json::object> openTrade(const json::object& body);
    std::pair<int, json::object> makeRefund(const json::value& body);
    bool authorized(const http::Request& request);
    json::object tradeJson(const std::string& outTradeNo) const;
    json::object refundJson(const std::string& outRefundNo, std::string_view statusMember) const;
    http::Headers signatureOf(const std::string& body, const std::string& keyId) const;

    std::map<std::string, crypto::RsaPrivateKey> keys_;
    std::string callbackKey_;
    std::string namedKey_;
};

class AlipayStandIn final : public StandIn {
public:
    AlipayStandIn() { start(); }
    ~AlipayStandIn() override { stop(); }

    ChannelSettings settings() const override;
    /// The values of `changes` are bytes, in whatever charset they name.
    outbound::Call paymentCallback(const std::string& outTradeNo, const json::object& changes = {}) override;
    /// The one product that the platform may use from now on.
    void signFor(const std::string& productCode);

private:
    http::Response answer(const http::Request& request, bool forged) override;
    json::object serve(const std::string& method, const json::object& content, const std::string& notifyUrl);
    json::object precreate(const json::object& content, const std::string& notifyUrl);

    std::string productCode_ = "FACE_TO_FACE_PAYMENT";
};

} // namespace counterfoil::test
