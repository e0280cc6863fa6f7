#include "core/office/channels.h"
#include "core/office/webhooks.h"
#include "server/api/staff_api.h"

namespace counterfoil::api {
namespace {

constexpr std::size_t longestKeyText = 32 * 1024;

office::ChannelForm channelFormIn(input::Members& body) {
    const auto text = [&](std::string_view name) { return textIn(body, name, longestKeyText); };
    office::ChannelForm form{.notifyUrl = text("notify_url"),
                             .appId = text("app_id"),
                             .sellerId = text("seller_id"),
                             .productCode = text("product_code"),
                             .certificate = text("certificate"),
                             .privateKey = text("private_key"),
                             .apiKey = text("api_key"),
                             .newSecret = flagIn(body, "new_secret"),
                             .revokeOld = flagIn(body, "revoke_old")};
    if (std::string key = text("provider_key"); !key.empty()) {
        form.providerKeys.emplace_back(text("provider_key_id"), std::move(key));
    }
    return form;
}

json::object withNewSecret(json::object answer, const std::optional<std::string>& secret) {
    if (secret) {
        answer["secret"] = *secret;
    }
    return answer;
}

json::object postWebhook(const FormCall& call, input::Members& body, const office::SealingKey& key) {
    const auto merchant = call.named<MerchantCode>();
    office::WebhookForm form{.newSecret = flagIn(body, "new_secret"), .revokeOld = flagIn(body, "revoke_old")};
    if (const auto url = body.optional("url")) {
        form.url = url->text(longestKeyText);
    }
    if (form.url == "") {
        office::removeWebhook(call.book, call.actor, merchant);
        return {{"merchant", merchant.value}};
    }
    return withNewSecret({{"merchant", merchant.value}},
                         office::setWebhook(call.book, call.actor, key, merchant, form));
}

} // namespace

void addStaffChannelRoutes(StaffApi& api, const office::SealingKey& key) {
    using office::Permission;
    api.form("/channels", Permission::Administer, [key](const FormCall& call, input::Members& body) {
        const auto name = body.required("channel").name<ChannelName>();
        office::ChannelForm form = channelFormIn(body);
        form.type = body.required("type").name();
        return withNewSecret({{"channel", name.value}}, office::addChannel(call.book, call.actor, key, name, form));
    });
    api.form("/channels/{channel}", Permission::Administer, [key](const FormCall& call, input::Members& body) {
        const auto name = call.named<ChannelName>();
        return withNewSecret({{"channel", name.value}},
                             office::changeChannel(call.book, call.actor, key, name, channelFormIn(body)));
    });
    api.form("/merchants/{merchant}/webhook", Permission::Administer,
             [key](const FormCall& call, input::Members& body) { return postWebhook(call, body, key); });
    api.form("/merchants/{merchant}/redeliver", Permission::Prepare, [](const FormCall& call, input::Members&) {
        return json::object{{"count", office::redeliverFailed(call.book, call.actor, call.named<MerchantCode>())}};
    });
    api.form("/deliveries/{seq}/redeliver", Permission::Prepare, [](const FormCall& call, input::Members&) {
        office::redeliver(call.book, call.actor, call.id<Seq>());
        return json::object();
    });
}

} // namespace counterfoil::api
