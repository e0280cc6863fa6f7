#include "gui/screens/common.h"
#include "gui/screens/pages.h"

namespace counterfoil::gui {
namespace {

struct ChannelSetting {
    const char* name;
    enum class Kind { Name, Secret, File, Product } kind;
    /// The types of channel that have it.
    QStringList types;
};

const std::array channelSettings{
    ChannelSetting{"app_id", ChannelSetting::Kind::Name, {"wechat", "alipay"}},
    ChannelSetting{"seller_id", ChannelSetting::Kind::Name, {"wechat", "alipay"}},
    ChannelSetting{"product_code", ChannelSetting::Kind::Product, {"alipay"}},
    ChannelSetting{"notify_url", ChannelSetting::Kind::Name, {"wechat", "alipay"}},
    ChannelSetting{"private_key", ChannelSetting::Kind::File, {"wechat", "alipay"}},
    ChannelSetting{"certificate", ChannelSetting::Kind::File, {"wechat"}},
    ChannelSetting{"api_key", ChannelSetting::Kind::Secret, {"wechat"}},
    ChannelSetting{"provider_key", ChannelSetting::Kind::File, {"wechat", "alipay"}},
    ChannelSetting{"provider_key_id", ChannelSetting::Kind::Name, {"wechat"}},
};

Input* channelSettingInput(const ChannelSetting& setting, Field::Use use) {
    using enum ChannelSetting::Kind;
    if (setting.kind == Product) {
        return (new ChoiceInput({}, use == optional ? Tr::tr("As it is") : QString()))
            ->offering(Tr::tr("Face-to-face payment"), "FACE_TO_FACE_PAYMENT")
            ->offering(Tr::tr("Order code payment"), "QR_CODE_OFFLINE");
    }
    LineInput* input = setting.kind == File ? fileInput() : setting.kind == Secret ? passwordInput() : nameInput();
    return std::string_view(setting.name) == "notify_url"
               ? input->hinting(Tr::tr("https://this server/v1/callbacks/channel"))
               : input;
}

/// Adds the fields of every type to the form, which sends the files' contents in place of their names.
Form* openChannelForm(Desk& desk, FormSpec spec, const std::string& path, Field::Use use) {
    using enum ChannelSetting::Kind;
    for (const ChannelSetting& setting : channelSettings) {
        // A certificate names itself, and only a bare public key needs an id.
        spec.fields.push_back(field(setting.name, channelSettingInput(setting, use),
                                    std::string_view(setting.name) == "provider_key_id" ? optional : use));
    }
    spec.call = [path](json::object values) {
        constexpr qint64 largestKeyFile = 16 * 1024;
        for (const auto& [name, kind, types] : channelSettings) {
            if (kind == File && values.contains(name)) {
                values[name] = contentsOf(stringOf(values[name]), largestKeyFile).toStdString();
            }
        }
        return posting(path, values);
    };
    spec.done = revealing(desk, Tr::tr("Saved."), "secret");
    return Form::open(desk, std::move(spec));
}

void showFieldsOfType(Form& form, const std::string& type) {
    for (const ChannelSetting& setting : channelSettings) {
        form.showField(setting.name, setting.types.contains(qtext(type)));
    }
}

void openNewChannel(Desk& desk) {
    auto* type = new ChoiceInput({"wechat", "alipay", "generic"});
    Form* form = openChannelForm(desk,
                                 {.title = Tr::tr("New channel"),
                                  .intro = Tr::tr("The ids and key files come from the provider's merchant console."),
                                  .fields = {field("channel", nameInput()), field("type", type)},
                                  .submit = Tr::tr("Add the channel")},
                                 "/channels", Field::Use::Required);
    type->edited = [form, type] { showFieldsOfType(*form, typedIn(*type)); };
    type->edited();
}

void openChannelChange(Desk& desk, const Record& channel) {
    Form* form = openChannelForm(
        desk,
        {.title = Tr::tr("Change the channel"),
         .intro = Tr::tr("What you leave empty stays as it is. A replaced secret counts for 24 more hours, a replaced "
                         "public key for 14 days, and a replaced certificate until it expires."),
         .facts = factsOf(channel, {"channel", "type"}, desk.session()),
         .fields = {{"new_secret", {}, new CheckInput(Tr::tr("Replace the signing secret"))},
                    {"revoke_old", {}, new CheckInput(Tr::tr("End replaced keys and secrets at once"))}},
         .submit = Tr::tr("Change the channel")},
        pathOf({"channels", channel.key("channel")}), optional);
    form->showField("new_secret", channel.key("type") == "generic");
    showFieldsOfType(*form, channel.key("type"));
}

} // namespace

Page* channelsPage(Desk& desk) {
    const auto settlement = [&desk](const Record& /*row*/) {
        return std::vector{field("amount", amountInput([&desk] { return desk.session().currency; })),
                           field("reference", nameInput()),
                           field("date", dateInput()->with(json::string(formatDate(desk.session().today))))};
    };
    return new ListPage(
        desk,
        {.report = "channels",
         .columns = {"channel", "type", "unsettled", "app_id", "seller_id", "notify_url"},
         .whenEmpty = Tr::tr("There are no payment channels yet. An admin adds them here."),
         .actions = {{Tr::tr("New channel") + "…", Need::Administer, [&desk] { openNewChannel(desk); }},
                     {.text = Tr::tr("Change the channel") + "…",
                      .need = Need::Administer,
                      .onRow = [&desk](const Record& row) { openChannelChange(desk, row); }},
                     actionFor(desk,
                               {.verb = Tr::tr("Book a settlement"),
                                .need = Need::Approve,
                                .intro = Tr::tr(
                                    "Money that the provider has paid into the bank. Each bank reference counts once."),
                                .about = {"channel", "unsettled"},
                                .path = "/channels/{channel}/settle",
                                .fields = settlement,
                                .done = Tr::tr("Posted.")})},
         .open = [&desk](const Record& row) {
             desk.go({"accounts", {{"search", "clearing:" + row.key("channel")}}});
         }});
}

} // namespace counterfoil::gui
