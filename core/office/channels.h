#pragma once

#include "core/office/deed.h"
#include "core/office/secrets.h"
#include "core/store/channels.h"

namespace counterfoil::office {

/// What staff give for a channel. Keys and certificates are the text of their files. An empty member is not changed.
struct ChannelForm {
    /// `wechat`, `alipay` or `generic`; only for a new channel.
    std::string type;
    /// Only the operator may set it, since the server will call it wherever it is.
    std::string url;
    std::string notifyUrl;
    std::string appId;
    std::string sellerId;
    /// Alipay: the product that the platform has signed for.
    std::string productCode;
    /// WeChat: the serial number of our certificate, or the certificate itself.
    std::string certificate;
    std::string privateKey;
    /// WeChat: the APIv3 key.
    std::string apiKey;
    /// These retire the earlier ones. A WeChat public key needs its `PUB_KEY_ID_…` first; a certificate names itself.
    std::vector<std::pair<std::string, std::string>> providerKeys;
    /// Generic: replace the secret.
    bool newSecret = false;
    /// Retired keys and secrets, those that this form retires too, stop counting at once.
    bool revokeOld = false;
};

/// Opens the account `clearing:NAME`. Returns a generic channel's secret, the one time that it is shown.
std::optional<std::string> addChannel(posting::Book& book, const Actor& actor, const SealingKey& key,
                                      const ChannelName& name, const ChannelForm& form);
/// Returns the secret if it is new.
std::optional<std::string> changeChannel(posting::Book& book, const Actor& actor, const SealingKey& key,
                                         const ChannelName& name, const ChannelForm& form);

/// The settings with their secrets.
ChannelSettings unsealChannel(const store::StoredChannel& channel, const SealingKey& key);

} // namespace counterfoil::office
