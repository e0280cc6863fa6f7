#include "core/model/wire.h"
#include "core/office/ledger/imports.h"
#include "core/values/limits.h"
#include "server/api/answers.h"
#include "server/api/import_options.h"
#include "server/api/staff_api.h"

namespace counterfoil::api {
namespace {

json::object showImport(const Import& import) {
    json::object shown = toJson(import);
    if (import.job.error) {
        putMessage(shown, "error", *import.job.error);
    }
    return shown;
}

/// Storing a large file must not hold the head lock. That is safe to do first, since the same file is the same import
/// until it has ended, and posts nothing twice after that.
StaffApi::Act prepareStaffImport(const FormCall& call) {
    ImportOrder order = importOrderIn(call.request, {"merchant", "file_name"});
    Parameters query = call.request.query;
    order.fileName = query["file_name"];
    if (!query["merchant"].empty()) {
        order.merchant = MerchantCode(query["merchant"]);
    }
    return [started = showImport(office::startImport(call.book, call.actor, order, call.request.body))](
               const office::Deed&) { return jsonResponse(started); };
}

} // namespace

void addStaffImportRoutes(StaffApi& api) {
    api.preparedForm("/imports", Permission::Prepare, prepareStaffImport, maxImportBytes);
    api.read("/imports/{id}", Permission::Read, [](const StaffCall& call) {
        return jsonResponse(showImport(office::readImport(call.book, call.actor, call.id<JobId>())));
    });
    api.read("/imports/{id}/file", Permission::Read, [](const StaffCall& call) {
        return http::Response{.body = office::readImportFile(call.book, call.actor, call.id<JobId>()),
                              .contentType = "application/octet-stream"};
    });
    api.form("/imports/{id}/approve", Permission::Approve,
             [](const FormCall& call, const office::Deed& deed, input::Members&) {
                 return showImport(office::approveImport(deed, call.id<JobId>()));
             });
    api.form("/imports/{id}/cancel", Permission::Prepare,
             [](const FormCall& call, const office::Deed& deed, input::Members&) {
                 return showImport(office::cancelImport(deed, call.id<JobId>()));
             });
}

} // namespace counterfoil::api
