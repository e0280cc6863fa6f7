#pragma once

#include <string>
#include <string_view>

namespace counterfoil::store {

/// A request as the journal stores it: one LZ4 block, with the words that all requests share as its dictionary.
/// That halves a usual request, which is the largest part of a voucher's row. The hash covers the original bytes.
std::string packRequest(std::string_view request);

/// Empty if the bytes are damaged, which the voucher's hash then shows.
std::string unpackRequest(std::string_view packed);

} // namespace counterfoil::store
