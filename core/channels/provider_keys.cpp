#include "core/channels/provider_keys.h"

#include <algorithm>
#include <tuple>

namespace counterfoil::channels {

ProviderKeys::ProviderKeys(const ChannelSettings& settings) {
    for (const auto& [id, text] : settings.providerKeys) {
        keys_.push_back({id, crypto::RsaPublicKey::parse(text)});
    }
    for (const auto& [id, text, until] : settings.retiredProviderKeys) {
        keys_.push_back({id, crypto::RsaPublicKey::parse(text), until});
    }
}

bool ProviderKeys::has(std::string_view id) const {
    return std::ranges::any_of(keys_, [&](const Key& each) { return each.counts() && each.id == id; });
}

bool ProviderKeys::verifies(std::optional<std::string_view> id, std::string_view message,
                            std::string_view signature) const {
    return std::ranges::any_of(keys_, [&](const Key& each) {
        return each.counts() && (!id || each.id == *id) && each.key.verifies(message, signature);
    });
}

const std::string& ProviderKeys::preferredId() const {
    // Serial numbers are random, so only its dates tell which certificate is the newest.
    const auto rank = [at = now()](const Key& each) {
        const auto& validity = each.key.validity();
        return validity ? std::tuple(each.counts(), validity->from <= at, validity->from, std::string_view(each.id))
                        : std::tuple(!each.until, true, Instant::max(), std::string_view(each.id));
    };
    return std::ranges::max_element(keys_, {}, rank)->id;
}

} // namespace counterfoil::channels
