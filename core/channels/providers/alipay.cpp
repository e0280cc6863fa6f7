#include "core/channels/common.h"
#include "core/channels/form.h"
#include "core/channels/provider_keys.h"
#include "core/crypto/base64.h"
#include "core/crypto/rsa.h"
#include "core/values/message.h"

#include <QStringDecoder>

#include <algorithm>

namespace counterfoil::channels {
namespace {

constexpr int yuanDecimals = 2;

Setting alipayProduct() {
    return {.name = "product_code",
            .label = Message::of("Alipay product"),
            .help = "what you have signed for, FACE_TO_FACE_PAYMENT (the default) or QR_CODE_OFFLINE",
            .placeholder = "CODE",
            .choices = {{"FACE_TO_FACE_PAYMENT", Message::of("Face-to-face payment")},
                        {"QR_CODE_OFFLINE", Message::of("Order code payment")}},
            .misplaced =
                [](const Word& /*type*/) {
                    return Message::of(
                        "Only Alipay has a product code, and it is FACE_TO_FACE_PAYMENT or QR_CODE_OFFLINE.");
                },
            .listed = true};
}

void checkAlipay(const ChannelSettings& settings, Currency currency) {
    need(settings.providerKeys.size() == 1, settings, Message::of("just one provider's key"));
    checkRsaInYuan(settings, currency);
}

std::string alipayTime(Instant instant) {
    return inBeijing(instant).toString("yyyy-MM-dd HH:mm:ss").toStdString();
}

std::optional<Instant> parseAlipayTime(std::string text) {
    std::ranges::replace(text, ' ', 'T');
    return parseInstant(text + "+08:00");
}

json::object decodeNotification(const Form& form) {
    const auto charset = form.find("charset");
    const bool chinese = charset != form.end() && QByteArray::fromStdString(charset->second).toLower().startsWith("gb");
    QStringDecoder decoder(chinese ? "GB18030" : "UTF-8", QStringDecoder::Flag::Stateless);
    const auto decode = [&](const std::string& bytes) { return QString(decoder(QByteArrayView(bytes))).toStdString(); };
    json::object fields;
    for (const auto& [name, value] : form) {
        fields[decode(name)] = decode(value);
    }
    return fields;
}

Money yuanIn(const input::Field& field) {
    const auto amount = parseDecimal(field.text(32), yuanDecimals);
    if (!amount || *amount <= Money()) {
        field.reject(Message::of("must be an amount in yuan, such as 8.20"));
    }
    return *amount;
}

ProviderEvent alipayPayment(const json::value& trade, std::string_view timeMember) {
    input::Members members(trade);
    return {.type = ProviderEvent::Type::PaymentSucceeded,
            .outTradeNo = numberIn<OutTradeNo>(members.required("out_trade_no")),
            .tradeNo = numberIn<TradeNo>(members.required("trade_no")),
            .amount = yuanIn(members.required("total_amount")),
            .at = parseAlipayTime(textAt(trade, timeMember)),
            .description = QString::fromStdString(textAt(trade, "subject")).left(256).toStdString(),
            .decoded = trade.as_object()};
}

/// With no amount, since the notice gives only the total of the trade's refunds.
ProviderEvent alipayRefund(const json::value& notice) {
    input::Members members(notice);
    // A refund that was given no number goes by the trade's.
    const char* number = textAt(notice, "out_biz_no").empty() ? "out_trade_no" : "out_biz_no";
    return {.type = ProviderEvent::Type::RefundSucceeded,
            .outTradeNo = numberIn<OutTradeNo>(members.required("out_trade_no")),
            .tradeNo = numberIn<TradeNo>(members.required("trade_no")),
            .outRefundNo = numberIn<OutRefundNo>(input::Members(notice).required(number)),
            .decoded = notice.as_object()};
}

bool isPaidAtAlipay(const json::value& trade) {
    const std::string status = textAt(trade, "trade_status");
    return status == "TRADE_SUCCESS" || status == "TRADE_FINISHED";
}

/// A subject may not hold / = or &, so their wide forms stand in.
std::string alipaySubject(const Trade& trade) {
    constexpr qsizetype mostBytes = 256;
    QString subject = plainDescription(trade).replace(u'/', u'／').replace(u'=', u'＝').replace(u'&', u'＆');
    while (subject.toUtf8().size() > mostBytes) {
        subject.chop(1);
    }
    return subject.toStdString();
}

/// Alipay's gateway API with RSA2 in public key mode.
class Alipay : public Channel {
public:
    explicit Alipay(ChannelSettings settings)
        : settings_(std::move(settings)), privateKey_(crypto::RsaPrivateKey::parse(settings_.privateKey)),
          providerKeys_(settings_) {}

    std::optional<ProviderEvent> readCallback(const http::Request& request) const override {
        Form form = parseForm(request.body);
        const std::string signature = form["sign"];
        form.erase("sign");
        form.erase("sign_type");
        verify({signedContentOf(form)}, signature);

        // A notice about a refund also says TRADE_SUCCESS, unless all has been refunded.
        const json::value fields = decodeNotification(form);
        const auto has = [&](const char* name) { return !textAt(fields, name).empty(); };
        const bool ofRefund = has("out_biz_no") || has("gmt_refund") || has("refund_fee");
        if (!ofRefund && !isPaidAtAlipay(fields)) {
            return std::nullopt;
        }
        ProviderEvent event = ofRefund ? alipayRefund(fields) : alipayPayment(fields, "gmt_payment");
        event.raw = request.body;
        checkOurs(event, "seller_id", sellerId_);
        checkOurs(event, "app_id", appId_);
        return event;
    }

    http::Response acknowledgement() const override { return {.body = "success", .contentType = "text/plain"}; }

    http::Response refusal(const Problem& problem) const override {
        return {.status = problem.code.status,
                .body = "fail: " + problem.detail.english(),
                .contentType = "text/plain; charset=utf-8"};
    }

    ProviderEvent withAmount(outbound::Sender& client, ProviderEvent refund) const override {
        const auto known = confirmedRefund(client, refund.tradeNo, refund.outRefundNo);
        if (!known) {
            refund.type = ProviderEvent::Type::RefundStuck;
            refund.reason = Message::of("Alipay sent word of this refund, but does not confirm it when asked.");
            return refund;
        }
        refund.amount = readAnswer([&] { return yuanIn(input::Members(known->body).required("refund_amount")); });
        refund.at = parseAlipayTime(textAt(known->body, "gmt_refund_pay"));
        refund.raw = known->raw;
        return refund;
    }

    std::optional<std::string> open(outbound::Sender& client, const Trade& trade) const override {
        json::object request{{"out_trade_no", trade.outTradeNo.value},
                             {"total_amount", formatDecimal(trade.amount.minor(), yuanDecimals)},
                             {"subject", alipaySubject(trade)},
                             {"time_expire", alipayTime(trade.expiresAt)}};
        if (!productCode_.empty()) {
            request["product_code"] = productCode_;
        }
        const Reply reply = call(client, "alipay.trade.precreate", request);
        if (reply.refused()) {
            throw ProviderRefusal(reply.complaint());
        }
        return readAnswer([&] { return input::Members(reply.success()).required("qr_code").text(1024); });
    }

    std::optional<ProviderEvent> query(outbound::Sender& client, const OutTradeNo& outTradeNo) const override {
        // Alipay makes the trade only when the buyer scans the code.
        const Reply reply = call(client, "alipay.trade.query", {{"out_trade_no", outTradeNo.value}});
        if (reply.noSuchTrade() || !isPaidAtAlipay(reply.success())) {
            return std::nullopt;
        }
        ProviderEvent event = readAnswer([&] { return alipayPayment(reply.body, "send_pay_date"); });
        event.raw = reply.raw;
        return event;
    }

    bool close(outbound::Sender& client, const OutTradeNo& outTradeNo) const override {
        const Reply reply = call(client, "alipay.trade.close", {{"out_trade_no", outTradeNo.value}});
        if (reply.succeeded() || reply.noSuchTrade()) {
            return reply.succeeded();
        }
        // Its errors do not tell a trade that is closed already from one that has been paid.
        const Reply trade = call(client, "alipay.trade.query", {{"out_trade_no", outTradeNo.value}});
        if (textAt(trade.success(), "trade_status") != "TRADE_CLOSED") {
            throw ProviderError(reply.complaint());
        }
        return true;
    }

    std::optional<ProviderEvent> pursue(outbound::Sender& client, const Refund& refund,
                                        bool triedBefore) const override {
        const auto succeeded = [&](const Reply& reply) {
            ProviderEvent event = refund.event(ProviderEvent::Type::RefundSucceeded);
            event.at = parseAlipayTime(textAt(reply.body, "gmt_refund_pay"));
            event.raw = reply.raw;
            return event;
        };
        if (const auto known =
                triedBefore ? confirmedRefund(client, refund.tradeNo, refund.outRefundNo) : std::nullopt) {
            return succeeded(*known);
        }
        const json::object request{{"trade_no", refund.tradeNo.value},
                                   {"out_request_no", refund.outRefundNo.value},
                                   {"refund_amount", formatDecimal(refund.amount.minor(), yuanDecimals)}};
        const Reply reply = call(client, "alipay.trade.refund", request);
        if (reply.refused()) {
            // The other codes blame the channel's keys or rights, which staff can mend, as they can its funds.
            if (textAt(reply.body, "code") == "40004" && !reply.error.ends_with("BALANCE_NOT_ENOUGH")) {
                throw ProviderRefusal(reply.complaint());
            }
            return refund.event(ProviderEvent::Type::RefundStuck, reply.complaint());
        }
        // Without fund_change the money may have moved in an earlier call, or not at all; the next query tells.
        return textAt(reply.success(), "fund_change") == "Y" ? std::optional(succeeded(reply)) : std::nullopt;
    }

private:
    /// A success whose signature holds, or an error. Errors are not always signed, so nothing is booked from them.
    struct Reply {
        json::value body;
        std::string error;
        std::string raw;

        bool succeeded() const { return textAt(body, "code") == "10000"; }
        bool noSuchTrade() const { return error == "ACQ.TRADE_NOT_EXIST" || error == "TRADE_NOT_EXIST"; }

        /// Codes of 40000 and up blame the request or the account, but for 40005, which is a limit on the rate of
        /// calls.
        bool refused() const {
            const std::string code = textAt(body, "code");
            return code.starts_with('4') && code != "40005" && !error.ends_with("SYSTEM_ERROR");
        }

        Message complaint() const {
            return Message::of("Alipay answered %1: %2.", quote(error), quote(textAt(body, "sub_msg")));
        }

        const json::value& success() const {
            if (!succeeded()) {
                throw ProviderError(complaint());
            }
            return body;
        }
    };

    /// Empty unless Alipay has paid it.
    std::optional<Reply> confirmedRefund(outbound::Sender& client, const TradeNo& trade,
                                         const OutRefundNo& refund) const {
        Reply known = call(client, "alipay.trade.fastpay.refund.query",
                           {{"trade_no", trade.value},
                            {"out_request_no", refund.value},
                            {"query_options", json::array{"gmt_refund_pay"}}});
        if (known.noSuchTrade() || textAt(known.success(), "refund_status") != "REFUND_SUCCESS") {
            return std::nullopt;
        }
        return known;
    }

    Reply call(outbound::Sender& client, std::string method, const json::object& content) const {
        const Form body{{"biz_content", json::serialize(content)}};
        Form common{{"app_id", appId_},   {"method", method},        {"format", "json"},
                    {"charset", "utf-8"}, {"sign_type", "RSA2"},     {"timestamp", alipayTime(now())},
                    {"version", "1.0"},   {"notify_url", notifyUrl_}};
        Form all = common;
        all.insert(body.begin(), body.end());
        common["sign"] = crypto::toBase64(privateKey_.sign(signedContentOf(all)));
        // As in Alipay's SDKs, the common parameters go in the URL, where the gateway looks for the charset.
        const outbound::Answer answer =
            client.send({.url = settings_.url + "?" + encodeForm(common),
                         .headers = {{"Content-Type", "application/x-www-form-urlencoded;charset=utf-8"}},
                         .body = encodeForm(body)});
        if (!answer.succeeded()) {
            throw ProviderError(Message::of("Alipay's gateway answered %1.", answer.status));
        }
        std::ranges::replace(method, '.', '_');
        return readAnswer([&] { return readReply(answer.body, method + "_response"); });
    }

    Reply readReply(const std::string& text, std::string_view member) const {
        for (const input::RawMember& part : input::splitObject(text)) {
            if (part.name == member || part.name == "error_response") {
                Reply reply{.body = parseProviderJson(part.text), .raw = text};
                const std::string signature = textAt(parseProviderJson(text), "sign");
                if (reply.succeeded() || !signature.empty()) {
                    // Alipay signs some answers before it escapes their slashes.
                    const std::string sent(part.text);
                    verify({sent, QByteArray::fromStdString(sent).replace("\\/", "/").toStdString()}, signature);
                }
                reply.error = reply.succeeded() ? "" : textAt(reply.body, "sub_code");
                return reply;
            }
        }
        throw Failure(Code::InvalidRequest, Message::of("It has no %1.", member));
    }

    void verify(std::initializer_list<std::string> spellings, std::string_view signature) const {
        const std::string bytes = crypto::fromBase64(signature).value_or("");
        if (std::ranges::none_of(spellings, [&](const std::string& content) {
                return providerKeys_.verifies(std::nullopt, content, bytes);
            })) {
            throw Failure(Code::Unauthorized, Message::of("The signature is not Alipay's."));
        }
    }

    ChannelSettings settings_;
    std::string appId_ = setting::appId().in(settings_);
    std::string sellerId_ = setting::sellerId().in(settings_);
    std::string notifyUrl_ = setting::notifyUrl().in(settings_);
    std::string productCode_ = alipayProduct().in(settings_);
    crypto::RsaPrivateKey privateKey_;
    ProviderKeys providerKeys_;
};

} // namespace

const ProviderType& alipayType() {
    static const ProviderType type{
        .name = "alipay",
        .label = Message::of("Alipay"),
        .url = "https://openapi.alipay.com/gateway.do",
        .settings = {setting::appId(), setting::sellerId("the PID", Message::of("its seller id (PID)")),
                     alipayProduct(), setting::notifyUrl(), setting::privateKey("the app's private key"),
                     setting::providerKey("Alipay's public key"), setting::url()},
        .check = checkAlipay,
        .refundNumbersPerTrade = true,
        .connect = connectAs<Alipay>};
    return type;
}

} // namespace counterfoil::channels
