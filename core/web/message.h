#pragma once

#include "core/values/filter.h"
#include "core/values/problem.h"

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace counterfoil::http {

using Headers = std::vector<std::pair<std::string, std::string>>;

/// The first header of that name in any letter case; empty if there is none.
std::string_view headerIn(const Headers& headers, std::string_view name);

/// Whoever shares memory and threads with others as one, such as a merchant.
using Party = Strong<struct PartyTag, std::string>;

struct Request {
    /// HEAD arrives as GET, and the server leaves out the answer's body.
    std::string method;
    /// The path's segments, percent-decoded once: "/v1/a%2Fb" is {"v1", "a/b"}, "/a/" is {"a", ""} and "/" is {}.
    std::vector<std::string> path;
    Parameters query;
    /// The path and query as they were sent.
    std::string target;
    Headers headers;
    std::string body;
    /// The client's IP address. Behind a declared proxy it is the last hop of X-Forwarded-For.
    std::string peer;

    std::string_view header(std::string_view name) const { return headerIn(headers, name); }
};

struct Response {
    int status = 200;
    std::string body;
    std::string contentType = "application/json";
    /// The server adds Content-Length, Date and Connection. A line break in a header turns the answer into a 500.
    Headers headers;
    /// Why it failed, for the log. It is never sent.
    std::string cause;
    /// Whose share of memory a large answer takes while it is sent, if that is not the party that the Gate named.
    std::optional<Party> party;
    /// The problem's, if problemResponse made it.
    Message detail;
};

/// application/problem+json, with Retry-After on 429 and 503, and WWW-Authenticate on 401.
Response problemResponse(const Problem& problem);
Response problemResponse(Code code, std::string_view verbatimDetail);

} // namespace counterfoil::http
