#include "core/office/proposals/deciding.h"
#include "core/office/proposals/showing.h"
#include "server/api/answer_names.h"
#include "server/api/answers.h"
#include "server/api/staff_api.h"

namespace counterfoil::api {

void addStaffProposalRoutes(StaffApi& api) {
    api.read("/proposals/{id}", Permission::Read, [](const StaffCall& call) {
        allowParameters(call.request, {});
        json::object shown = office::toJson(office::openProposal(call.book, call.actor, call.id<ProposalId>()));
        if (call.request.header("With-Names") == "true") {
            call.book.withConnection([&](store::Connection& db) { addNames(db, call.actor, shown); });
        }
        return jsonResponse(shown);
    });
    api.longForm("/proposals/{id}/approve", Permission::Approve, Effect::Approves,
                 [&api](const FormCall& call, input::Members&) -> StaffApi::LongAct {
                     return [&](const office::LongDeed& deed) {
                         return office::showProposal(
                             office::approveProposal(deed, call.book, api.key(), call.id<ProposalId>()));
                     };
                 });
    api.form("/proposals/{id}/reject", Permission::Approve, Effect::AtOnce,
             [](const FormCall& call, const office::Deed& deed, input::Members& body) {
                 return office::showProposal(
                     office::rejectProposal(deed, call.id<ProposalId>(), textIn(body, "reason")));
             });
    api.form("/proposals/{id}/withdraw", Permission::Read, Effect::AtOnce,
             [](const FormCall& call, const office::Deed& deed, input::Members&) {
                 return office::showProposal(office::withdrawProposal(deed, call.id<ProposalId>()));
             });
    api.form("/proposals/{id}/secret", Permission::Read, Effect::AtOnce,
             [&api](const FormCall& call, const office::Deed& deed, input::Members&) {
                 return json::object{{"secret", office::takeSecret(deed, api.key(), call.id<ProposalId>())}};
             });
}

} // namespace counterfoil::api
