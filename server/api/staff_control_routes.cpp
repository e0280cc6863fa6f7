#include "core/office/engine/tasks.h"
#include "core/office/ledger/documents.h"
#include "core/office/ledger/periods.h"
#include "core/office/payments/bill_fees.h"
#include "core/office/payments/reconciliation.h"
#include "core/tables/output_file.h"
#include "core/values/message.h"
#include "server/api/answers.h"
#include "server/api/staff_api.h"

namespace counterfoil::api {
namespace {

/// Queued before the form's transaction, since a long file must not be stored under the head lock.
StaffApi::Act queuedTask(const FormCall& call, const std::string& kind, json::object options,
                         std::string_view input = {}) {
    const JobId id =
        office::startTask(call.book, call.actor, {kind, std::move(options), call.form.orderNo().value, input});
    return [id](const office::Deed&) { return jsonResponse(json::object{{"id", id.value}}); };
}

auto taskFromBody(const std::string& kind) {
    return [kind](const FormCall& call) {
        allowParameters(call.request, {});
        const json::value body = input::parseStrict(call.request.body.empty() ? "{}" : call.request.body);
        if (!body.is_object()) {
            input::reject("", Message::of("must be an object"));
        }
        return queuedTask(call, kind, body.get_object());
    };
}

/// Where the body is a file, the options are in the query.
json::object optionsInQuery(const http::Request& request) {
    json::object options;
    for (const auto& [name, value] : request.query) {
        options[QString::fromStdString(name).toStdString()] = QString::fromStdString(value).toStdString();
    }
    return options;
}

StaffApi::Act postBill(const FormCall& call) {
    return queuedTask(call, "reconcile", optionsInQuery(call.request), call.request.body);
}

StaffApi::Act postPackToVerify(const FormCall& call) {
    json::object options = optionsInQuery(call.request);
    options["pack"] = true;
    if (const json::value* listed = options.if_contains("checkpoints")) {
        json::array checkpoints;
        for (const QString& one : QString::fromStdString(stringOf(*listed)).split(',', Qt::SkipEmptyParts)) {
            checkpoints.emplace_back(one.toStdString());
        }
        options["checkpoints"] = std::move(checkpoints);
    }
    return queuedTask(call, "verify", std::move(options), call.request.body);
}

http::Response getTask(const StaffCall& call) {
    allowParameters(call.request, {});
    return jsonResponse(office::readTask(call.book, call.actor, call.id<JobId>()));
}

http::Response getTaskFile(const StaffCall& call) {
    allowParameters(call.request, {});
    return {.body = office::readTaskFile(call.book, call.actor, call.id<JobId>(), call.id<std::int64_t>(1)),
            .contentType = "application/octet-stream"};
}

StaffApi::Act postTaskCancel(const FormCall& call) {
    office::cancelTask(call.book, call.actor, call.id<JobId>());
    return [shown = office::readTask(call.book, call.actor, call.id<JobId>())](const office::Deed&) {
        return jsonResponse(shown);
    };
}

http::Response getVoucherPrint(const StaffCall& call) {
    allowParameters(call.request, {});
    const tables::Scratch scratch;
    office::printVoucher(call.book, call.actor, call.arguments.at(0), scratch / "voucher.pdf");
    return {.body = tables::openInput(scratch / "voucher.pdf")->readAll().toStdString(),
            .contentType = "application/pdf"};
}

Month monthInPath(const StaffCall& call) {
    allowParameters(call.request, {});
    const auto month = parseMonth(call.arguments.at(0));
    if (!month) {
        throw Failure(Code::NotFound,
                      Message::of("A period is a month such as 2027-01, not %1.", quote(call.arguments.at(0))));
    }
    return *month;
}

http::Response getPeriod(const StaffCall& call) {
    return jsonResponse(office::toJson(office::reviewPeriod(call.book, call.actor, monthInPath(call))));
}

StaffApi::LongAct postBillApproval(const FormCall& call, input::Members& /*body*/) {
    return [&call](const office::LongDeed& deed) {
        return json::object{{"fees_accrued", office::approveFees(deed, call.id<BillId>()).minor()}};
    };
}

StaffApi::LongAct postBillWithdrawal(const FormCall& call, input::Members& body) {
    return [&call, note = textIn(body, "note")](const office::LongDeed& deed) {
        return office::toJson(office::withdrawBill(deed, call.id<BillId>(), note));
    };
}

StaffApi::Act postPeriodClose(const FormCall& call) {
    return queuedTask(call, "close", {{"month", formatMonth(monthInPath(call))}});
}

template <auto resolve>
StaffApi::LongAct postDifference(const FormCall& call, input::Members& body) {
    return [&call, note = textIn(body, "note")](const office::LongDeed& deed) {
        return toJson(resolve(deed, call.id<DifferenceId>(), note));
    };
}

} // namespace

void addStaffControlRoutes(StaffApi& api) {
    api.preparedForm("/exports", Permission::Read, taskFromBody("export"));
    api.preparedForm("/packs", Permission::Audit, taskFromBody("pack"));
    api.preparedForm("/verify", Permission::Audit, taskFromBody("verify"));
    api.preparedForm("/verify-pack", Permission::Audit, postPackToVerify, office::maxTaskInputBytes);
    api.preparedForm("/bills", Permission::Prepare, postBill, office::maxTaskInputBytes);
    api.read("/tasks/{id}", Permission::Read, getTask);
    api.read("/tasks/{id}/file/{part}", Permission::Read, getTaskFile);
    api.preparedForm("/tasks/{id}/cancel", Permission::Read, postTaskCancel);

    api.longForm("/bills/{id}/approve", Permission::Approve, postBillApproval);
    api.longForm("/bills/{id}/withdraw", Permission::Approve, postBillWithdrawal);
    api.longForm("/differences/{id}/book", Permission::Approve, postDifference<office::bookDifference>);
    api.longForm("/differences/{id}/accept", Permission::Approve, postDifference<office::acceptDifference>);
    api.read("/periods/{month}", Permission::Read, getPeriod);
    api.preparedForm("/periods/{month}/close", Permission::Approve, postPeriodClose);
    api.read("/vouchers/{seq}/print", Permission::Read, getVoucherPrint);
}

} // namespace counterfoil::api
