#include "core/web/message.h"

#include "core/model/wire.h"

#include <QByteArray>

namespace counterfoil::http {

Response problemResponse(const Problem& problem) {
    Response response{problem.code.status, json::serialize(toJson(problem)), "application/problem+json"};
    response.detail = problem.detail;
    if (response.status >= Code::Internal.status) {
        response.cause = problem.detail.english();
    }
    if (response.status == Code::Overloaded.status || response.status == Code::Unavailable.status) {
        const auto* seconds = problem.fact<std::int64_t>("retry_after");
        response.headers.emplace_back("Retry-After", seconds != nullptr ? std::to_string(*seconds) : "1");
    } else if (response.status == Code::Unauthorized.status) {
        response.headers.emplace_back("WWW-Authenticate", "Bearer");
    }
    if (const auto* allowed = problem.fact<std::string>("allow")) {
        response.headers.emplace_back("Allow", *allowed);
    }
    return response;
}

std::string_view headerIn(const Headers& headers, std::string_view name) {
    for (const auto& [candidate, value] : headers) {
        if (candidate.size() == name.size() && qstrnicmp(candidate.data(), name.data(), name.size()) == 0) {
            return value;
        }
    }
    return {};
}

Response problemResponse(Code code, std::string_view verbatimDetail) {
    return problemResponse({code, Message::verbatim(verbatimDetail)});
}

} // namespace counterfoil::http
