#pragma once

#include "core/model/retired_keys.h"

#include <map>
#include <string>

namespace counterfoil {

/// How to talk to a payment provider. Its type declares which settings it has: see core/channels/provider_type.h.
struct ChannelSettings {
    using Texts = std::map<std::string, std::string, std::less<>>;

    std::string type;
    /// The provider's API. For a generic channel, where the checkout takes refund requests, if it does.
    std::string url;
    /// The type's own settings, by name. Read one with Setting::in.
    Texts values;
    /// The text of the provider's public keys or certificates, by their id or serial number where they have one.
    Texts providerKeys;
    std::vector<RetiredKey> retiredProviderKeys;

    // The rest is sealed.
    Texts secretValues;
    std::string privateKey;
    /// Known to both sides, such as WeChat's APIv3 key or a generic channel's `whsec_…`.
    std::string secret;
    std::vector<RetiredKey> retiredSecrets;
};

} // namespace counterfoil
