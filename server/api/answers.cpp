#include "server/api/answers.h"

#include "core/values/message.h"

#include <algorithm>

namespace counterfoil::api {
namespace {

Problem problemOf(const std::exception& unexpected) {
    const auto* const error = dynamic_cast<const store::DatabaseError*>(&unexpected);
    if (error == nullptr) {
        return {Code::Internal, Message::verbatim("The server failed; its log has the cause.")};
    }
    return error->cause() == store::DatabaseError::Cause::Damaged
               ? damagedDatabase()
               : Problem{Code::Unavailable, Message::verbatim("The database failed. Send the same request again.")};
}

} // namespace

Problem damagedDatabase() {
    return {Code::Unavailable,
            Message::of("The database's files are damaged. The operator must restore the book from a backup.")};
}

http::Response jsonResponse(const json::value& body, int status) {
    return {.status = status, .body = json::serialize(body)};
}

json::object withStock(json::object item, const StockLevel& stock) {
    item.insert({{"on_hand", stock.onHand},
                 {"reserved", stock.reserved},
                 {"available", stock.available()},
                 {"version", stock.version}});
    return item;
}

http::Response errorResponse(const std::exception_ptr& error) {
    try {
        std::rethrow_exception(error);
    } catch (const Failure& failure) {
        return http::problemResponse(failure.problem());
    } catch (const std::exception& unexpected) {
        http::Response response = http::problemResponse(problemOf(unexpected));
        response.cause = unexpected.what();
        return response;
    }
}

std::string_view bearerToken(const http::Request& request) {
    const QLatin1StringView scheme("Bearer ");
    const std::string_view header = request.header("Authorization");
    if (!QLatin1StringView(header.data(), std::ssize(header)).startsWith(scheme, Qt::CaseInsensitive)) {
        return {};
    }
    return header.substr(std::min(header.find_first_not_of(' ', scheme.size()), header.size()));
}

Filter listFilter(const http::Request& request, std::initializer_list<std::string_view> criteria) {
    std::vector<std::string_view> names{"after", "limit", "descending"};
    names.insert(names.end(), criteria);
    allowParameters(request, names);
    return filterFromParameters(request.query);
}

void allowParameters(const http::Request& request, const std::vector<std::string_view>& names) {
    for (const auto& [name, value] : request.query) {
        if (std::ranges::find(names, name) == names.end()) {
            throw Failure(Code::InvalidRequest, Message::of("The parameter %1 is unknown.", quote(name)));
        }
    }
}

} // namespace counterfoil::api
