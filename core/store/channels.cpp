#include "core/store/channels.h"

#include "core/model/phrase.h"
#include "core/model/problem.h"
#include "core/model/retired_keys.h"

namespace counterfoil::store {
namespace {

constexpr std::array<std::pair<std::string_view, std::string ChannelSettings::*>, 6> channelTexts{{
    {"type", &ChannelSettings::type},
    {"url", &ChannelSettings::url},
    {"notify_url", &ChannelSettings::notifyUrl},
    {"app_id", &ChannelSettings::appId},
    {"seller_id", &ChannelSettings::sellerId},
    {"serial", &ChannelSettings::serial},
}};

StoredChannel readChannel(Result& row) {
    StoredChannel channel{row.take<ChannelName>()};
    const json::value settings = json::parse(row.take<std::string>());
    for (const auto& [name, member] : channelTexts) {
        channel.settings.*member = stringOf(settings.at(name));
    }
    for (const auto& key : settings.at("provider_keys").as_object()) {
        channel.settings.providerKeys.emplace(key.key(), stringOf(key.value()));
    }
    if (const json::value* code = settings.as_object().if_contains("product_code")) {
        channel.settings.productCode = stringOf(*code);
    }
    if (const json::value* retired = settings.as_object().if_contains("retired_provider_keys")) {
        channel.settings.retiredProviderKeys = retiredKeysFromJson(*retired);
    }
    row.read(channel.sealedSecrets);
    return channel;
}

} // namespace

std::string publicSettingsOf(const ChannelSettings& settings) {
    json::object stored;
    json::object& keys = stored["provider_keys"].emplace_object();
    for (const auto& [id, text] : settings.providerKeys) {
        keys[id] = text;
    }
    for (const auto& [name, member] : channelTexts) {
        stored[name] = settings.*member;
    }
    // A row's seal covers these bytes, so a setting that older rows lack must be left out while it is empty.
    if (!settings.productCode.empty()) {
        stored["product_code"] = settings.productCode;
    }
    if (!settings.retiredProviderKeys.empty()) {
        stored["retired_provider_keys"] = toJson(settings.retiredProviderKeys);
    }
    return json::serialize(stored);
}

std::optional<StoredChannel> findChannel(Connection& db, const ChannelName& name) {
    return db.first(Sql("SELECT name, settings, secrets FROM channels WHERE name = ?", name), readChannel);
}

StoredChannel requireChannel(Connection& db, const ChannelName& name) {
    auto channel = findChannel(db, name);
    if (!channel) {
        throw Failure(Code::NotFound, Phrase::of("There is no channel %1.", quote(name.value)));
    }
    return std::move(*channel);
}

Page<StoredChannel> listChannels(Connection& db, const Filter& filter) {
    const Sql select("SELECT name, settings, secrets FROM channels WHERE name > ? ORDER BY name",
                     filter.after.value_or(""));
    return fetchPage(db, select, filter.limit, readChannel, [](const StoredChannel& last) { return last.name.value; });
}

void saveChannel(Connection& db, const StoredChannel& channel) {
    db.execute(Sql("REPLACE INTO channels (name, settings, secrets) VALUES (?, ?, ?)", channel.name,
                   publicSettingsOf(channel.settings), channel.sealedSecrets));
}

} // namespace counterfoil::store
