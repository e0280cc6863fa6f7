#pragma once

#include <string>

namespace counterfoil {

/// A URL that the server calls, as lists and logs may show it: `https://shop.example/…`. Its path or query can hold a
/// token.
std::string shownUrl(const std::string& url);

} // namespace counterfoil
