#include "core/channels/provider_type.h"
#include "core/model/wire.h"
#include "core/office/payments/channels.h"
#include "core/office/payments/webhooks.h"
#include "server/api/staff_api.h"

namespace counterfoil::api {
namespace {

constexpr std::size_t longestKeyText = 32 * 1024;

office::ChannelForm channelFormIn(input::Members& body) {
    const auto text = [&](std::string_view name) { return textIn(body, name, longestKeyText); };
    office::ChannelForm form{.newSecret = flagIn(body, "new_secret"), .revokeOld = flagIn(body, "revoke_old")};
    for (const channels::Setting* setting : channels::allSettings()) {
        if (const std::string given = setting->commandLineOnly ? "" : text(setting->name); !given.empty()) {
            form.give(setting->name, given, setting->id ? text(setting->id->name) : "");
        }
    }
    return form;
}

json::object labelled(json::object object, const Message& label) {
    putMessage(object, "label", label);
    return object;
}

json::object settingJson(const channels::Setting& setting) {
    json::array choices;
    for (const auto& [value, label] : setting.choices) {
        choices.push_back(labelled({{"value", value}}, label));
    }
    json::object shown = labelled({{"name", setting.name},
                                   {"required", !setting.needed.empty()},
                                   {"secret", setting.isSecret()},
                                   {"file", setting.file && !setting.typedInDesk},
                                   {"choices", choices}},
                                  setting.label);
    if (!setting.hint.empty()) {
        putMessage(shown, "hint", setting.hint);
    }
    return shown;
}

json::object channelTypesJson() {
    json::array types;
    for (const channels::ProviderType* type : channels::providerTypes()) {
        json::array settings;
        for (const channels::Setting& setting : type->settings) {
            if (setting.commandLineOnly) {
                continue;
            }
            settings.push_back(settingJson(setting));
            if (setting.id) {
                settings.push_back(settingJson({.name = setting.id->name, .label = setting.id->label}));
            }
        }
        types.push_back(
            labelled({{"type", type->name}, {"own_secret", type->ownSecret}, {"settings", settings}}, type->label));
    }
    return {{"types", types}};
}

json::object withNewSecret(json::object answer, const std::optional<std::string>& secret) {
    if (secret) {
        answer["secret"] = *secret;
    }
    return answer;
}

json::object postWebhook(const FormCall& call, const office::Deed& deed, input::Members& body,
                         const office::SealingKey& key) {
    const auto merchant = call.named<MerchantCode>();
    office::WebhookForm form{.newSecret = flagIn(body, "new_secret"), .revokeOld = flagIn(body, "revoke_old")};
    if (const auto url = body.optional("url")) {
        form.url = url->text(longestKeyText);
    }
    if (form.url == "") {
        office::removeWebhook(deed, merchant);
        return {{"merchant", merchant.value}};
    }
    return withNewSecret({{"merchant", merchant.value}}, office::setWebhook(deed, key, merchant, form));
}

} // namespace

void addStaffChannelRoutes(StaffApi& api, const office::SealingKey& key) {
    api.view("/channel-types", Permission::Administer,
             [](const StaffCall&, store::Snapshot&) { return channelTypesJson(); });
    api.form("/channels", Permission::Administer,
             [key](const FormCall&, const office::Deed& deed, input::Members& body) {
                 const auto name = body.required("channel").name<ChannelName>();
                 office::ChannelForm form = channelFormIn(body);
                 form.type = body.required("type").name();
                 return withNewSecret({{"channel", name.value}}, office::addChannel(deed, key, name, form));
             });
    api.form("/channels/{channel}", Permission::Administer,
             [key](const FormCall& call, const office::Deed& deed, input::Members& body) {
                 const auto name = call.named<ChannelName>();
                 return withNewSecret({{"channel", name.value}},
                                      office::changeChannel(deed, key, name, channelFormIn(body)));
             });
    api.form("/merchants/{merchant}/webhook", Permission::Administer,
             [key](const FormCall& call, const office::Deed& deed, input::Members& body) {
                 return postWebhook(call, deed, body, key);
             });
    api.form("/merchants/{merchant}/redeliver", Permission::Prepare,
             [](const FormCall& call, const office::Deed& deed, input::Members&) {
                 return json::object{{"count", office::redeliverFailed(deed, call.named<MerchantCode>())}};
             });
    api.form("/deliveries/{seq}/redeliver", Permission::Prepare,
             [](const FormCall& call, const office::Deed& deed, input::Members&) {
                 office::redeliver(deed, call.id<Seq>());
                 return json::object();
             });
}

} // namespace counterfoil::api
