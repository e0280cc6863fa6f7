#include "server/api/router.h"

#include "core/values/message.h"

#include <algorithm>
#include <sstream>

namespace counterfoil::api {
namespace {

bool isArgument(const std::string& segment) {
    return segment.starts_with('{');
}

} // namespace

void Router::add(Route route) {
    std::vector<std::string> segments;
    std::istringstream pattern(route.pattern.substr(1));
    for (std::string segment; std::getline(pattern, segment, '/');) {
        segments.push_back(segment);
    }
    entries_.push_back({std::move(route), std::move(segments)});
}

const Router::Entry& Router::match(const http::Request& request) const {
    const auto fits = [](const std::string& wanted, const std::string& sent) {
        return isArgument(wanted) || wanted == sent;
    };
    std::string allowed;
    for (const Entry& entry : entries_) {
        if (std::ranges::equal(entry.segments, request.path, fits)) {
            if (entry.route.method == request.method) {
                return entry;
            }
            allowed += (allowed.empty() ? "" : ", ") + entry.route.method;
        }
    }
    if (allowed.empty()) {
        throw Failure(Code::NotFound, Message::of("There is nothing at this path."));
    }
    throw Failure(Code::MethodNotAllowed, Message::of("This path takes %1.", allowed), {{"allow", allowed}});
}

void Router::handle(http::Request&& request, http::Reply reply) const {
    const Entry& entry = match(request);
    std::vector<std::string> arguments;
    for (std::size_t at = 0; at < entry.segments.size(); ++at) {
        if (isArgument(entry.segments[at])) {
            arguments.push_back(request.path[at]);
        }
    }
    entry.route.handle({std::move(request), std::move(arguments), std::move(reply)});
}

void Router::gate(const http::Request& request, http::Reply reply) const {
    if (const http::Gate& gate = match(request).route.gate) {
        gate(request, std::move(reply));
    } else {
        reply(http::admission({}));
    }
}

std::vector<std::string> Router::signatures() const {
    std::vector<std::string> signatures;
    signatures.reserve(entries_.size());
    for (const Entry& entry : entries_) {
        signatures.push_back(entry.route.method + ' ' + entry.route.pattern);
    }
    return signatures;
}

} // namespace counterfoil::api
