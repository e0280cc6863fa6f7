#pragma once

#include "core/values/ids.h"

namespace counterfoil::office {

/// Seals the secrets of channels and webhooks. It is the data folder's secret of the name below.
using SealingKey = Strong<struct SealingKeyTag, std::string>;
inline constexpr std::string_view sealingKeyName = "secrets";

} // namespace counterfoil::office
