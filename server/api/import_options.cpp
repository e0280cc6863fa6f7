#include "server/api/import_options.h"

#include "core/tables/csv_reader.h"
#include "core/values/message.h"
#include "server/api/answers.h"

namespace counterfoil::api {

ImportOrder importOrderIn(const http::Request& request, std::vector<std::string_view> others) {
    others.insert(others.end(), {"type", "encoding", "ignore_columns", "skip_unreadable", "dry_run"});
    allowParameters(request, others);
    Parameters query = request.query;
    const auto isSet = [&query](const char* name) {
        const std::string& value = query[name];
        if (!value.empty() && value != "true" && value != "false") {
            throw Failure(Code::InvalidRequest, Message::of("%1 must be true or false, not %2.", name, quote(value)));
        }
        return value == "true";
    };
    return {.type = query["type"].empty() ? ImportType::Vouchers : parseImportType(query["type"]),
            .encoding = query["encoding"].empty() ? std::nullopt : std::optional(query["encoding"]),
            .ignoreColumns = tables::splitColumnNames(query["ignore_columns"]),
            .skipUnreadable = isSet("skip_unreadable"),
            .dryRun = isSet("dry_run")};
}

} // namespace counterfoil::api
