#include "core/office/channels.h"
#include "core/office/payments.h"
#include "core/office/webhooks.h"
#include "server/cli/command.h"

namespace counterfoil::cli {
namespace {

constexpr std::size_t maxKeyFileBytes = 64 * 1024;

std::string keyFile(const std::optional<std::string>& path) {
    if (!path) {
        return "";
    }
    std::string text = readInputFile(*path, maxKeyFileBytes);
    if (text.empty() || text.size() > maxKeyFileBytes) {
        throw Failure(Code::InvalidRequest,
                      quote(*path) + " is " + (text.empty() ? "empty." : "too long to be a key."));
    }
    return text;
}

office::ChannelForm channelFormOf(const Invocation& call) {
    const auto text = [&](std::string_view option) { return call.text(option).value_or(""); };
    office::ChannelForm form{.type = text("--type"),
                             .url = text("--url"),
                             .notifyUrl = text("--notify-url"),
                             .appId = text("--app-id"),
                             .sellerId = text("--seller-id"),
                             .productCode = text("--product-code"),
                             .certificate = call.text("--serial").value_or(keyFile(call.text("--certificate"))),
                             .privateKey = keyFile(call.text("--private-key")),
                             .apiKey = keyFile(call.text("--api-key")),
                             .newSecret = call.flag("--new-secret"),
                             .revokeOld = call.flag("--revoke-old")};
    for (const std::string& given : call.texts("--provider-key")) {
        const std::size_t equals = given.starts_with("PUB_KEY_ID_") ? given.find('=') : std::string::npos;
        form.providerKeys.emplace_back(equals == std::string::npos ? "" : given.substr(0, equals),
                                       keyFile(given.substr(equals + 1)));
    }
    return form;
}

/// JSON with or without --json, since a secret is for a program to store.
int printWithSecret(const Invocation& call, json::object shown, const std::optional<std::string>& secret) {
    if (secret) {
        shown["secret"] = *secret;
    }
    call.print(shown, json::serialize(shown));
    return 0;
}

template <auto save>
int runChannelSave(Invocation& call) {
    const ChannelName name = call.name<ChannelName>("NAME").value();
    return printWithSecret(call, {{"channel", name.value}},
                           save(call.book(), call.actor(), call.sealingKey(), name, channelFormOf(call)));
}

int runWebhookSet(Invocation& call) {
    const MerchantCode merchant = call.name<MerchantCode>("CODE").value();
    const office::WebhookForm form{call.text("URL"), call.flag("--allow-private"), call.flag("--new-secret"),
                                   call.flag("--revoke-old")};
    return printWithSecret(call, {{"merchant", merchant.value}},
                           office::setWebhook(call.book(), call.actor(), call.sealingKey(), merchant, form));
}

int runWebhookRemove(Invocation& call) {
    const MerchantCode merchant = call.name<MerchantCode>("CODE").value();
    office::removeWebhook(call.book(), call.actor(), merchant);
    call.print(json::object{{"merchant", merchant.value}}, "The webhook is removed.");
    return 0;
}

int runWebhookRedeliver(Invocation& call) {
    const auto merchant = call.name<MerchantCode>("--merchant");
    const auto seq = call.integer("SEQ");
    if (merchant.has_value() == seq.has_value()) {
        throw Failure(Code::InvalidRequest, "Give either one voucher's SEQ, or --merchant for all that failed.");
    }
    std::int64_t count = 1;
    if (seq) {
        office::redeliver(call.book(), call.actor(), Seq(*seq));
    } else {
        count = office::redeliverFailed(call.book(), call.actor(), *merchant);
    }
    call.print(json::object{{"queued", count}}, "Queued again: " + std::to_string(count) + ".");
    return 0;
}

template <bool paused>
int runOutboxPause(Invocation& call) {
    office::pauseOutbox(call.book(), call.actor(), paused);
    call.print(json::object{{"paused", paused}}, paused ? "The outbox is paused." : "The outbox is running.");
    return 0;
}

} // namespace

void addChannelCommands(Commands& commands) {
    using enum Option::Use;
    const std::vector<Option> settings{
        {"NAME", "", "The channel's name", Required},
        {"--notify-url", "URL", "wechat, alipay: this server's /v1/callbacks/NAME, as the provider reaches it"},
        {"--app-id", "ID", "wechat, alipay: the app's id"},
        {"--seller-id", "ID", "wechat: the mchid; alipay: the PID"},
        {"--product-code", "CODE",
         "alipay: what you have signed for, FACE_TO_FACE_PAYMENT (the default) or QR_CODE_OFFLINE"},
        {"--private-key", "FILE", "wechat: apiclient_key.pem; alipay: the app's private key"},
        {"--provider-key", "[ID=]FILE",
         "alipay: Alipay's public key; wechat: PUB_KEY_ID_...=pub_key.pem or a platform certificate, as often as "
         "needed",
         Repeated},
        {"--certificate", "FILE", "wechat: apiclient_cert.pem"},
        {"--serial", "HEX", "wechat: that certificate's serial number, in place of the file"},
        {"--api-key", "FILE", "wechat: a file that holds the APIv3 key"},
        {"--url", "URL",
         "generic: where your checkout takes refund requests; otherwise the provider's API [its live one]"}};
    const auto with = [&](std::initializer_list<Option> more) {
        std::vector<Option> options = settings;
        options.insert(options.begin() + 1, more);
        return options;
    };
    const Option code{"CODE", "", "The merchant's code", Required};
    const Option newSecret{"--new-secret", "",
                           "Replace the secret, and print the new one; the old one counts for 24 more hours", Flag};
    const Option revokeOld{"--revoke-old", "", "End the replaced keys and secrets at once, as after a leak", Flag};
    commands.insert(
        commands.end(),
        {{"channel", "Connect payment providers; `report channels` lists them"},
         {"channel add", "Add a channel; a generic one's secret is printed only this once",
          with({{"--type", "TYPE", "wechat, alipay or generic", Required}}), runChannelSave<office::addChannel>},
         {"channel set", "Change a channel's ids, keys or secret", with({newSecret, revokeOld}),
          runChannelSave<office::changeChannel>},
         {"webhook", "Tell merchants of the vouchers made for them; see `report deliveries` and `report delivery-log`"},
         {"webhook set",
          "Set a merchant's webhook; a new secret is printed only this once",
          {code,
           {"URL", "", "HTTPS, at a public address [the present one]"},
           newSecret,
           revokeOld,
           {"--allow-private", "", "Allow plain HTTP and private addresses for this URL", Flag}},
          runWebhookSet},
         {"webhook remove", "Stop a merchant's webhooks", {code}, runWebhookRemove},
         {"webhook redeliver",
          "Send one webhook again, or all of a merchant's that were given up on",
          {{"SEQ", "", "The voucher's seq"}, {"--merchant", "CODE", "The merchant"}},
          runWebhookRedeliver},
         {"outbox", "Hold back or release refunds, webhooks and questions to providers"},
         {"outbox pause", "Send nothing until it is resumed", {}, runOutboxPause<true>},
         {"outbox resume", "Send what is due", {}, runOutboxPause<false>}});
}

} // namespace counterfoil::cli
