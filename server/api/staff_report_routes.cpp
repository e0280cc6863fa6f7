#include "core/model/wire.h"
#include "core/office/ledger/conflicts.h"
#include "core/office/ledger/reading.h"
#include "core/office/ledger/totals.h"
#include "core/reports/report.h"
#include "server/api/answers.h"
#include "server/api/staff_api.h"

namespace counterfoil::api {
namespace {

http::Response getReports(const StaffCall& call) {
    json::array readable;
    for (const reports::Report* report : reports::allReports()) {
        if (call.actor.may(report->readers.permission)) {
            readable.push_back(json::object{{"name", report->name},
                                            {"title", report->title},
                                            {"criteria", json::array(report->criteria.begin(), report->criteria.end())},
                                            {"columns", toJson(Table{report->columns}).at("columns")}});
        }
    }
    return jsonResponse(json::object{{"data", readable}});
}

http::Response getReport(const StaffCall& call) {
    const Filter filter = filterFromParameters(call.request.query);
    return jsonResponse(toJson(office::readReport(call.book, call.actor, call.arguments.at(0), filter)));
}

http::Response getTotals(const StaffCall& call) {
    const Filter filter = filterFromParameters(call.request.query);
    return jsonResponse(toJson(office::readTotals(call.book, call.actor, call.arguments.at(0), filter)));
}

json::object postConflictSeen(const FormCall& call, const office::Deed& deed, input::Members& body) {
    return office::toJson(office::markConflictSeen(deed, call.id<std::int64_t>(), textIn(body, "note")));
}

} // namespace

void addStaffReportRoutes(StaffApi& api) {
    api.read("/reports", Permission::Read, getReports);
    api.read("/reports/{name}", Permission::Read, getReport);
    api.read("/reports/{name}/totals", Permission::Read, getTotals);
    api.form("/attempts/{id}/seen", Permission::Prepare, Effect::AtOnce, postConflictSeen);
}

} // namespace counterfoil::api
