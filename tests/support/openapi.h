#pragma once

#include "tests/support/client.h"

#include <map>

namespace counterfoil::test {

/// Each operation of the OpenAPI files in resources/, by "METHOD /path/{name}".
std::map<std::string, json::object> documentedOperations();

/// What a `$ref` such as "openapi.yaml#/components/schemas/Voucher" names.
const json::object& documented(const std::string& reference);

/// Throws unless the files describe the answer: its status, its media type and every member of its body, with a
/// problem's code in docs/problems.md. The JSON of a request that succeeded must be described too. Paths that the files
/// do not have are left alone.
void requireDocumented(const std::string& method, const std::string& target, const std::string& request,
                       const Answer& answer);

} // namespace counterfoil::test
