#pragma once

#include "core/web/message.h"

#include <functional>

namespace counterfoil::http {

/// What a request may send.
struct BodyTerms {
    /// In bytes; 413 past it.
    std::size_t limit = 0;
    /// The bytes of memory that handling takes for each byte of the body.
    std::size_t weight = 1;
};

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
