#include "server/http/message.h"

#include <QByteArray>

namespace counterfoil::http {
namespace {

constexpr int continueStatus = 100;

} // namespace

std::string_view Request::header(std::string_view name) const {
    for (const auto& [candidate, value] : headers) {
        if (candidate.size() == name.size() && qstrnicmp(candidate.data(), name.data(), name.size()) == 0) {
            return value;
        }
    }
    return {};
}

Response problemResponse(const Problem& problem) {
    Response response{problem.code.status, json::serialize(toJson(problem)), "application/problem+json"};
    if (response.status >= Code::Internal.status) {
        response.cause = problem.detail;
    }
    if (response.status == Code::Overloaded.status || response.status == Code::Unavailable.status) {
        const json::value* seconds = problem.facts.if_contains("retry_after");
        response.headers.emplace_back("Retry-After", seconds != nullptr ? json::serialize(*seconds) : "1");
    } else if (response.status == Code::Unauthorized.status) {
        response.headers.emplace_back("WWW-Authenticate", "Bearer");
    }
    if (const json::value* allowed = problem.facts.if_contains("allow")) {
        response.headers.emplace_back("Allow", stringOf(*allowed));
    }
    return response;
}

Response admission(Party party) {
    return {.status = continueStatus, .party = std::move(party)};
}

bool isAdmission(const Response& response) {
    return response.status == continueStatus;
}

} // namespace counterfoil::http
