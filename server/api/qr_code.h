#pragma once

#include "core/model/json.h"

#include <string>

namespace counterfoil::api {

/// The rows of the text's QR code, with no margin. Each is a string in which 1 is a dark square and 0 a light one.
json::array qrCodeOf(const std::string& text);

} // namespace counterfoil::api
