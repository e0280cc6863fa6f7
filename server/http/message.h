#pragma once

#include "core/model/filter.h"
#include "core/model/problem.h"

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace counterfoil::http {

using Headers = std::vector<std::pair<std::string, std::string>>;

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

    /// The first header of that name in any letter case; empty if there is none.
    std::string_view header(std::string_view name) const;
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
};

/// What a request may send.
struct BodyTerms {
    /// In bytes; 413 past it.
    std::size_t limit = 0;
    /// The bytes of memory that handling takes for each byte of the body.
    std::size_t weight = 1;
};

/// application/problem+json, with Retry-After on 429 and 503, and WWW-Authenticate on 401.
Response problemResponse(const Problem& problem);

/// Call it once, from any thread. If every copy is dropped uncalled, the client gets a 503.
using Reply = std::function<void(Response)>;

/// Runs on an I/O thread, so it must not block. A Failure that it throws becomes the answer.
using Handler = std::function<void(Request&&, Reply)>;

/// Sees a request of which only the headers have been read, and replies with an admission or with its final answer.
/// It runs as a Handler does.
using Gate = std::function<void(const Request& headersOnly, Reply)>;

/// Has the body read, into that party's share of memory.
Response admission(Party party);
bool isAdmission(const Response& response);

} // namespace counterfoil::http
