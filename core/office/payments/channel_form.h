#pragma once

#include "core/model/channel_settings.h"
#include "core/values/money.h"

#include <optional>

namespace counterfoil::office {

/// What staff give for a channel. A setting that is left out is not changed.
struct ChannelForm {
    struct Value {
        /// For a key or certificate, the text of its file.
        std::string text;
        /// See channels::Setting::Id.
        std::string id;
    };

    /// Only for a new channel.
    std::string type;
    /// By channels::Setting::name. Only a setting that is repeated has several.
    std::map<std::string, std::vector<Value>, std::less<>> values;
    /// Replace the secret that we made.
    bool newSecret = false;
    /// Retired keys and secrets, those that this form retires too, stop counting at once.
    bool revokeOld = false;

    /// Empty text is left out.
    void give(std::string_view setting, std::string text, std::string id = {});
};

/// Changes the settings as their type declares, or throws the Failure `invalid_request` unless that leaves them
/// complete. Returns the secret if we have made a new one.
std::optional<std::string> applyForm(ChannelSettings& settings, const ChannelForm& form, Currency ofBook);

} // namespace counterfoil::office
