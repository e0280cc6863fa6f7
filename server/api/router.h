#pragma once

#include "server/http/message.h"

namespace counterfoil::api {

inline constexpr std::size_t usualBodyLimit = 128 * 1024;

/// A request that has been matched to a route.
struct Call {
    http::Request request;
    /// The path's segments that stood where the pattern has {names}.
    std::vector<std::string> arguments;
    http::Reply reply;
};

struct Route {
    std::string method;
    /// Such as /v1/items/{sku}.
    std::string pattern;
    /// Runs on an I/O thread, so it must not block.
    std::function<void(Call)> handle;
    http::BodyTerms body{usualBodyLimit};
    /// Checks the caller before the body is read. Without one, anybody may send a body, and all do so as one party.
    http::Gate gate;
};

/// Add every route before serving.
class Router {
public:
    void add(Route route);

    /// Throws the Failure `not_found` or `method_not_allowed`.
    void handle(http::Request&& request, http::Reply reply) const;
    http::BodyTerms bodyTerms(const http::Request& request) const { return match(request).route.body; }
    void gate(const http::Request& request, http::Reply reply) const;

    /// Each route as "METHOD pattern".
    std::vector<std::string> signatures() const;

private:
    struct Entry {
        Route route;
        std::vector<std::string> segments;
    };

    const Entry& match(const http::Request& request) const;

    std::vector<Entry> entries_;
};

} // namespace counterfoil::api
