#pragma once

#include "core/web/message.h"

namespace counterfoil::outbound {

enum class Method { Get, Post, Put };

struct Call {
    Method method = Method::Post;
    std::string url;
    http::Headers headers;
    std::string body;
};

struct Answer {
    int status = 0;
    http::Headers headers;
    std::string body;

    bool succeeded() const { return status / 100 == 2; }
    std::string_view header(std::string_view name) const { return http::headerIn(headers, name); }
};

/// No whole answer came. The other side may or may not have acted.
class NoAnswer : public WordedError {
public:
    using WordedError::WordedError;
};

/// Makes HTTP calls, for code that knows nothing of sockets.
class Sender {
public:
    virtual ~Sender() = default;

    /// Returns an answer of any status, or throws NoAnswer.
    virtual Answer send(const Call& call) = 0;
};

} // namespace counterfoil::outbound
