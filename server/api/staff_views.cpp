#include "server/api/staff_views.h"

#include "core/model/attachment.h"

namespace counterfoil::api {

json::object showLine(const Line& line) {
    return {{"account", line.name.value},
            {"platform", line.ofPlatform},
            {"debit", std::max(-line.change, Money()).minor()},
            {"credit", std::max(line.change, Money()).minor()}};
}

void addPapers(json::object& shown, std::string_view linesName, const json::object& request) {
    for (std::size_t at = 0; const std::string& summary : lineSummariesIn(request)) {
        if (json::object& line = shown.at(linesName).at(at++).as_object(); !summary.empty()) {
            line["summary"] = summary;
        }
    }
    if (const json::value* attachments = request.if_contains("attachments")) {
        shown["attachments"] = *attachments;
    }
}

} // namespace counterfoil::api
