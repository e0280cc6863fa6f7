#include "core/office/imports.h"
#include "server/api/answers.h"
#include "server/api/import_options.h"
#include "server/api/staff_api.h"

namespace counterfoil::api {
namespace {

/// Storing a large file must not hold the head lock. That is safe to do first, since the same file is the same import
/// until it has ended, and posts nothing twice after that.
StaffApi::Act prepareStaffImport(const FormCall& call) {
    ImportOrder order = importOrderIn(call.request, {"merchant", "file_name"});
    Parameters query = call.request.query;
    order.fileName = query["file_name"];
    if (!query["merchant"].empty()) {
        order.merchant = MerchantCode(query["merchant"]);
    }
    return [started = toJson(office::startImport(call.book, call.actor, order, call.request.body))] {
        return jsonResponse(started);
    };
}

} // namespace

void addStaffImportRoutes(StaffApi& api) {
    using office::Permission;
    api.preparedForm("/imports", Permission::Prepare, prepareStaffImport, maxImportBytes);
    api.read("/imports/{id}", Permission::Read, [](const StaffCall& call) {
        return jsonResponse(toJson(office::readImport(call.book, call.actor, call.id<JobId>())));
    });
    api.read("/imports/{id}/file", Permission::Read, [](const StaffCall& call) {
        return http::Response{.body = office::readImportFile(call.book, call.actor, call.id<JobId>()),
                              .contentType = "application/octet-stream"};
    });
    api.form("/imports/{id}/approve", Permission::Approve, [](const FormCall& call, input::Members&) {
        return toJson(office::approveImport(call.book, call.actor, call.id<JobId>()));
    });
    api.form("/imports/{id}/cancel", Permission::Prepare, [](const FormCall& call, input::Members&) {
        return toJson(office::cancelImport(call.book, call.actor, call.id<JobId>()));
    });
}

} // namespace counterfoil::api
