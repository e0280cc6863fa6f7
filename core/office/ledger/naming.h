#pragma once

#include "core/office/engine/deed.h"
#include "core/values/names.h"

namespace counterfoil::office {

/// Gives the name that was typed, or with an empty one takes it away. Returns it as it is kept.
/// Throws the Failure `not_found` if there is no such thing, and `invalid_request` as checkedName does.
std::string setName(const Deed& deed, const Nameable& thing, const std::string& typed);

/// The name that it was given; empty if none.
std::string givenName(store::Connection& db, const Nameable& thing);

} // namespace counterfoil::office
