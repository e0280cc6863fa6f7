#include "core/model/wire.h"
#include "core/office/ledger/imports.h"
#include "core/office/proposals/deciding.h"
#include "core/store/staff/proposals.h"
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

json::object approveProposalOfImport(const FormCall& call, const office::LongDeed& deed) {
    const auto id = call.id<JobId>();
    if (const auto waiting = store::findWaitingOn(deed.db(), subjectOf(proposed::import, id))) {
        office::approveProposal(deed, call.book, {}, waiting->id);
    }
    return showImport(office::requireApprovable(deed.db(), id));
}

} // namespace

void addStaffImportRoutes(StaffApi& api) {
    api.preparedForm("/imports", Permission::Prepare, Effect::Proposes, prepareStaffImport, maxImportBytes);
    api.read("/imports/{id}", Permission::Read, [](const StaffCall& call) {
        return jsonResponse(showImport(office::readImport(call.book, call.actor, call.id<JobId>())));
    });
    api.read("/imports/{id}/file", Permission::Read, [](const StaffCall& call) {
        return http::Response{.body = office::readImportFile(call.book, call.actor, call.id<JobId>()),
                              .contentType = "application/octet-stream"};
    });
    api.longForm("/imports/{id}/approve", Permission::Approve, Effect::Approves,
                 [](const FormCall& call, input::Members&) -> StaffApi::LongAct {
                     return std::bind_front(approveProposalOfImport, std::cref(call));
                 });
    api.form("/imports/{id}/cancel", Permission::Prepare, Effect::AtOnce,
             [](const FormCall& call, const office::Deed& deed, input::Members&) {
                 return showImport(office::cancelImport(deed, call.id<JobId>()));
             });
}

} // namespace counterfoil::api
