#include "core/office/engine/tasks.h"
#include "core/office/ledger/periods.h"
#include "core/office/ledger/printing.h"
#include "core/office/proposals/deciding.h"
#include "core/store/payments/bills.h"
#include "core/store/staff/proposals.h"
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

StaffApi::Act postBankStatement(const FormCall& call) {
    return queuedTask(call, "bank_import", optionsInQuery(call.request), call.request.body);
}

StaffApi::Act postBankRematch(const FormCall& call) {
    allowParameters(call.request, {});
    return queuedTask(call, "bank_rematch", {{"statement", call.id<std::int64_t>()}});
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
    office::printPapers(call.book, call.actor, {.vouchers = {call.arguments.at(0)}}, scratch / "voucher.pdf");
    return {.body = tables::openInput(scratch / "voucher.pdf")->readAll().toStdString(),
            .contentType = "application/pdf"};
}

http::Response getPeriod(const StaffCall& call) {
    allowParameters(call.request, {});
    const Month month = office::periodNamed(call.arguments.at(0));
    return jsonResponse(office::toJson(office::reviewPeriod(call.book, call.actor, month)));
}

/// Approves the proposal of a bill's fees, for a caller who knows the bill and not the proposal.
json::object approveFeesOfBill(const FormCall& call, const office::LongDeed& deed) {
    const BillRecord bill = store::readBill(deed.db(), call.id<BillId>());
    if (const auto waiting = store::findWaitingOn(deed.db(), subjectOf(proposed::billFees, bill.id))) {
        return office::approveProposal(deed, call.book, {}, waiting->id).result;
    }
    if (bill.feesWaiting) {
        throw Failure(Code::WrongState,
                      Message::of("No proposal of this bill's fees waits. Propose them again first."));
    }
    return {{"fees_accrued", 0}};
}

} // namespace

void addStaffControlRoutes(StaffApi& api) {
    api.preparedForm("/exports", Permission::Read, Effect::AtOnce, taskFromBody("export"));
    api.preparedForm("/prints", Permission::Read, Effect::AtOnce, taskFromBody("print"));
    api.preparedForm("/packs", Permission::Audit, Effect::AtOnce, taskFromBody("pack"));
    api.preparedForm("/verify", Permission::Audit, Effect::AtOnce, taskFromBody("verify"));
    api.preparedForm("/verify-pack", Permission::Audit, Effect::AtOnce, postPackToVerify, office::maxTaskInputBytes);
    api.preparedForm("/bills", Permission::Prepare, Effect::Proposes, postBill, office::maxTaskInputBytes);
    api.preparedForm("/bank-statements", Permission::Prepare, Effect::Proposes, postBankStatement,
                     office::maxTaskInputBytes);
    api.preparedForm("/bank-statements/{id}/rematch", Permission::Prepare, Effect::Proposes, postBankRematch);
    api.read("/tasks/{id}", Permission::Read, getTask);
    api.read("/tasks/{id}/file/{part}", Permission::Read, getTaskFile);
    api.preparedForm("/tasks/{id}/cancel", Permission::Read, Effect::AtOnce, postTaskCancel);

    api.proposal("/bills/{id}/fees", office::billFeesProposal);
    api.longForm("/bills/{id}/approve", Permission::Approve, Effect::Approves,
                 [](const FormCall& call, input::Members&) -> StaffApi::LongAct {
                     return std::bind_front(approveFeesOfBill, std::cref(call));
                 });
    api.proposal("/bills/{id}/withdraw", office::billWithdrawalProposal);
    api.proposal("/differences/{id}/book", office::differenceBookingProposal);
    api.proposal("/differences/{id}/accept", office::differenceAcceptanceProposal);
    api.read("/periods/{month}", Permission::Read, getPeriod);
    api.proposal("/periods/{month}/close", office::closingProposal);
    api.read("/vouchers/{seq}/print", Permission::Read, getVoucherPrint);
}

} // namespace counterfoil::api
