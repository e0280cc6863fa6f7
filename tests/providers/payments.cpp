#include "tests/providers/payments.h"

#include "core/crypto/webhook_signature.h"

#include <QDateTime>

namespace counterfoil::test {
namespace {

std::string nextChannelName() {
    static std::atomic<int> made = 0;
    return "checkout" + std::to_string(++made);
}

std::string twoFigures(const Answer& answer, const char* first, const char* second) {
    return std::to_string(answer.number(first)) + " " + std::to_string(answer.number(second));
}

} // namespace

json::object orderOf(const std::string& orderNo, std::int64_t amount, const json::object& more) {
    return with({{"order_no", orderNo}, {"kind", "order"}, {"currency", "CNY"}, {"amount", amount}}, more);
}

json::object refundOf(const std::string& orderNo, const std::string& ref, std::int64_t amount) {
    return with(endingOf(orderNo, "refund", ref), {{"amount", amount}});
}

json::object holdOf(const std::string& orderNo, const std::string& from, const std::string& to, std::int64_t amount) {
    return with(transferOf(orderNo, from, to, amount), {{"kind", "hold"}});
}

json::object endingOf(const std::string& orderNo, const std::string& kind, const std::string& ref) {
    return {{"order_no", orderNo}, {"kind", kind}, {"ref", ref}};
}

json::object payoutOf(const std::string& orderNo, std::int64_t amount) {
    return {{"order_no", orderNo}, {"kind", "payout"}, {"amount", amount}};
}

std::string stateOf(Client& merchant, const std::string& orderNo) {
    return merchant
        .get("/v1/vouchers/" + QByteArray::fromStdString(orderNo).toPercentEncoding().toStdString() + "/status")
        .text("/state");
}

std::string figuresOf(Client& merchant, const std::string& orderNo) {
    const Answer order = merchant.get("/v1/orders/" + orderNo);
    return order.text("/state") + " " + twoFigures(order, "/paid", "/refunded");
}

std::string moneyIn(Client& merchant, const std::string& account) {
    return twoFigures(merchant.get("/v1/accounts/" + account), "/balance", "/held");
}

std::string stockOf(Client& merchant, const std::string& sku) {
    return twoFigures(merchant.get("/v1/items/" + sku), "/on_hand", "/reserved");
}

json::array vouchersOf(TestMerchant& merchant, const std::string& kind) {
    return merchant.all("/v1/vouchers?kind=" + kind);
}

void reversePosting(TestBook& book, std::int64_t seq) {
    book.sql().execute(store::Sql("UPDATE vouchers SET posting = REVERSE(posting) WHERE seq = ?", seq));
}

std::int64_t platformBalance(const TestBook& book, const std::string& account) {
    for (const json::object& row : book.report("trial-balance")) {
        if (row.at("account") == account.c_str()) {
            return row.at("closing").as_int64();
        }
    }
    throw std::runtime_error("The trial balance has no account " + account + ".");
}

std::string exceptionsAbout(const TestBook& book, const std::string& number) {
    std::string found;
    for (const json::object& row : book.report("exceptions", {"--search", number})) {
        found += (found.empty() ? "" : ", ") + stringOf(row.at("code")) + " " + stringOf(row.at("state"));
    }
    return found;
}

std::string exceptionSeq(const TestBook& book, const std::string& number) {
    return json::serialize(book.report("exceptions", {"--search", number}).at(0).at("seq"));
}

Checkout::Checkout(const TestBook& book, const TestServer& server, const Arguments& channelArguments)
    : name(nextChannelName()), serverUrl_(server.url()) {
    Arguments command{"channel", "add", name, "--type", "generic"};
    command.insert(command.end(), channelArguments.begin(), channelArguments.end());
    secret = stringOf(book.must(command).json().at("secret"));
}

Answer Checkout::send(const json::object& event) const {
    const std::string body = json::serialize(event);
    const std::string id = "m" + std::to_string(QDateTime::currentMSecsSinceEpoch());
    const std::string timestamp = std::to_string(QDateTime::currentSecsSinceEpoch());
    return Client(serverUrl_)
        .post("/v1/callbacks/" + name, body,
              {{"webhook-id", id},
               {"webhook-timestamp", timestamp},
               {"webhook-signature", crypto::signWebhook(secret, {id, timestamp, body})}});
}

Answer Checkout::report(const std::string& type, const json::value& voucher, const json::object& changes) const {
    json::object event{{"type", type}};
    for (const auto& member : voucher.as_object()) {
        if (member.key() == "amount" || member.key() == "currency" || member.key().ends_with("trade_no") ||
            member.key() == "out_refund_no") {
            event[member.key()] = member.value();
        }
    }
    return send(with(event, changes));
}

Arguments channelCommand(const TestBook& book, const TestServer& server, const std::string& name,
                         const StandIn& provider) {
    return channelCommand(book.scratch(name), server.url(), name, provider);
}

Arguments channelCommand(const std::string& keyFilesStart, const std::string& serverUrl, const std::string& name,
                         const StandIn& provider) {
    const ChannelSettings settings = provider.settings();
    const auto file = [&](const std::string& what, const std::string& text) {
        writeFile(keyFilesStart + what, text);
        return keyFilesStart + what;
    };
    const auto& [keyId, providerKey] = *settings.providerKeys.begin();
    Arguments command{"channel",
                      "add",
                      name,
                      "--type",
                      settings.type,
                      "--url",
                      settings.url,
                      "--notify-url",
                      serverUrl + "/v1/callbacks/" + name,
                      "--app-id",
                      settings.values.at("app_id"),
                      "--seller-id",
                      settings.values.at("seller_id"),
                      "--private-key",
                      file("-private.pem", settings.privateKey),
                      "--provider-key",
                      (keyId.empty() ? "" : keyId + "=") + file("-provider.pem", providerKey)};
    if (settings.type == "wechat") {
        command.insert(command.end(), {"--serial", settings.values.at("serial"), "--api-key",
                                       file("-api.txt", settings.secret + "\r\n")});
    }
    return command;
}

std::string openTrade(TestMerchant& merchant, const json::object& order, const std::string& channel) {
    merchant.mustPost(order);
    const Answer opened =
        merchant.post("/v1/orders/" + stringOf(order.at("order_no")) + "/pay", json::object{{"channel", channel}});
    return opened.text("/out_trade_no");
}

Endpoint::Endpoint()
    : server_({.listen = "127.0.0.1:0", .limits = {.drain = std::chrono::milliseconds(100)}},
              [this](http::Request&& request, const http::Reply& reply) {
                  const std::scoped_lock lock(mutex_);
                  received_.push_back(std::move(request));
                  if (status_ == 0) {
                      unanswered_.push_back(reply);
                  } else {
                      reply({.status = status_, .headers = {{"Location", "/elsewhere"}, {"Retry-After", retryAfter_}}});
                  }
              }) {}

void Endpoint::answerWith(int status, const std::string& retryAfter) {
    const std::scoped_lock lock(mutex_);
    status_ = status;
    retryAfter_ = retryAfter;
}

std::vector<http::Request> Endpoint::received() const {
    const std::scoped_lock lock(mutex_);
    return received_;
}

} // namespace counterfoil::test
