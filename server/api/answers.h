#pragma once

#include "core/model/item.h"
#include "core/model/json.h"
#include "core/store/engine/page.h"
#include "server/http/message.h"

namespace counterfoil::api {

http::Response jsonResponse(const json::value& body, int status = 200);

/// An item as it is shown, followed by its four figures.
json::object withStock(json::object item, const StockLevel& stock);

/// For any caller, so it names no table.
Problem damagedDatabase();

/// The answer for any exception. What is not a Failure is logged, and its text is kept from the caller.
http::Response errorResponse(const std::exception_ptr& error);

/// {"data":[…],"next":…} for the page that list(filter) starts; `show` gives each row as JSON text.
/// The rows are joined as text, since receipts are a hot path and must keep their bytes.
/// Rows can be large, so they are read a few at a time, and the page ends early once it is.
template <class List, class Show>
http::Response listResponse(Filter filter, List list, Show show) {
    constexpr int rowsAtATime = 100;
    constexpr std::size_t largePage = 8 * 1024 * 1024;
    std::string rows;
    for (int left = filter.limit; left > 0 && rows.size() < largePage; left = filter.after ? left - filter.limit : 0) {
        filter.limit = std::min(left, rowsAtATime);
        auto page = list(filter);
        for (const auto& row : page.rows) {
            rows.append(rows.empty() ? "" : ",").append(show(row));
        }
        filter.after = std::move(page.next);
    }
    const std::string next = filter.after ? R"(,"next":)" + json::serialize(json::string_view(*filter.after)) : "";
    return {.body = R"({"data":[)" + rows + ']' + next + '}'};
}

/// What follows "Bearer" in the Authorization header; empty if there is none.
std::string_view bearerToken(const http::Request& request);

/// The query as a filter. Throws the Failure `invalid_request` for a parameter other than `after`, `limit`,
/// `descending` and these.
Filter listFilter(const http::Request& request, std::initializer_list<std::string_view> criteria = {});

/// Throws the Failure `invalid_request` for any other parameter: a misspelt one must not be ignored.
void allowParameters(const http::Request& request, const std::vector<std::string_view>& names);

} // namespace counterfoil::api
