#pragma once

#include "core/model/json.h"

#include <string_view>

namespace counterfoil::rules {

/// What a voucher's request says: its JSON, without the members that its writer's library filled in for being unset.
/// This is what the rules read, and what a repeat is compared by. Throws the Failure `invalid_request`.
json::value contentOf(std::string_view request);

} // namespace counterfoil::rules
