#pragma once

#include "core/model/import.h"
#include "server/http/message.h"

namespace counterfoil::api {

/// How an upload's query says to read its file, in the merchants' API and the staff's alike. `others` are the
/// parameters that the route reads itself. Throws the Failure `invalid_request`.
ImportOrder importOrderIn(const http::Request& request, std::vector<std::string_view> others);

} // namespace counterfoil::api
