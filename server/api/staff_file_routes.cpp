#include "core/model/wire.h"
#include "core/office/ledger/attachments.h"
#include "core/office/ledger/file_types.h"
#include "core/values/limits.h"
#include "core/values/voucher_limits.h"
#include "server/api/answers.h"
#include "server/api/staff_api.h"
#include "server/api/staff_views.h"

namespace counterfoil::api {
namespace {

StaffApi::Act answering(json::object shown) {
    return [shown = std::move(shown)](const office::Deed&) { return jsonResponse(shown); };
}

StaffApi::Act postAttachment(const FormCall& call) {
    allowParameters(call.request, {});
    json::object shown = toJson(office::uploadAttachment(call.book, call.actor, call.request.body));
    shown.erase("name");
    return answering(std::move(shown));
}

http::Response getAttachment(const StaffCall& call) {
    allowParameters(call.request, {});
    office::AttachedFile file =
        office::readAttachment(call.book, call.actor, parseHash(call.arguments.at(0)).value_or(Hash()));
    return {.body = std::move(file.bytes), .contentType = std::move(file.type)};
}

StaffApi::Act postPreview(const FormCall& call) {
    allowParameters(call.request, {"type", "encoding"});
    Parameters query = call.request.query;
    const tables::Preview preview = office::previewFile(
        query["type"], call.request.body, query["encoding"].empty() ? std::nullopt : std::optional(query["encoding"]));
    json::object shown{{"sheet", preview.sheet}};
    putMessage(shown, "layout", preview.layout);
    shown["columns"] = arrayOf(preview.headings, [](const tables::Preview::Heading& heading) {
        return json::object{{"header", heading.text}, {"read", heading.isRead}};
    });
    shown["rows"] = arrayOf(preview.rows, [](const tables::CsvRow& row) {
        return json::object{{"line", row.line}, {"cells", json::array(row.cells.begin(), row.cells.end())}};
    });
    return answering(std::move(shown));
}

http::Response getFileTemplate(const StaffCall& call) {
    allowParameters(call.request, {"format", "language"});
    Parameters query = call.request.query;
    query.insert({{"format", "xlsx"}, {"language", "en"}});
    const auto language = parseLanguage(query["language"]);
    if (!language) {
        throw Failure(Code::InvalidRequest,
                      Message::of("The language is en or zh_CN, not %1.", quote(query["language"])));
    }
    return {.body = office::fileTemplate(call.arguments.at(0), tables::parseFormat(query["format"]), *language),
            .contentType = "application/octet-stream"};
}

} // namespace

void addStaffFileRoutes(StaffApi& api) {
    api.preparedForm("/attachments", Permission::Prepare, Effect::AtOnce, postAttachment, maxAttachmentBytes);
    api.read("/attachments/{sha256}", Permission::Read, getAttachment);
    api.preparedForm("/previews", Permission::Prepare, Effect::AtOnce, postPreview, maxImportBytes);
    api.read("/file-templates/{type}", Permission::Read, getFileTemplate);
}

} // namespace counterfoil::api
