#pragma once

#include <map>
#include <string>
#include <string_view>

namespace counterfoil::channels {

/// An application/x-www-form-urlencoded form, sorted by name. Its values are bytes in no particular encoding.
using Form = std::map<std::string, std::string, std::less<>>;

/// Decodes each name and value once. Throws `invalid_request` if a name repeats.
Form parseForm(std::string_view text);
std::string encodeForm(const Form& form);
/// `a=1&b=2` with nothing escaped, which is what Alipay signs.
std::string signedContentOf(const Form& form);

} // namespace counterfoil::channels
