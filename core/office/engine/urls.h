#pragma once

#include "core/values/message.h"

#include <string>

namespace counterfoil::office {

/// The URL as it will be sent. Throws the Failure `invalid_request` unless it is HTTP or HTTPS, with a host and with
/// neither a password nor a fragment. `what` is such as "A webhook's URL".
std::string checkedUrl(const Message& what, const std::string& text);

} // namespace counterfoil::office
