#include "core/office/payments/payments.h"
#include "core/office/proposals/types.h"
#include "server/api/staff_api.h"
#include "server/api/staff_views.h"

namespace counterfoil::api {
namespace {

template <office::Result Result>
json::object postPayoutEnd(const FormCall& call, const office::Deed& deed, input::Members& body) {
    return showSummary(office::endPayout(deed, call.id<Seq>(), Result, textIn(body, "memo")));
}

json::object postRefundRetry(const FormCall& call, const office::Deed& deed, input::Members& /*body*/) {
    office::retryRefund(deed, call.id<Seq>());
    return {};
}

} // namespace

void addStaffPaymentRoutes(StaffApi& api) {
    using office::Result;
    api.form("/payouts/{seq}/confirm", Permission::Approve, postPayoutEnd<Result::Succeeded>);
    api.form("/payouts/{seq}/fail", Permission::Approve, postPayoutEnd<Result::Failed>);
    api.proposal("/refunds/{seq}/confirm", office::refundConfirmedProposal);
    api.proposal("/refunds/{seq}/fail", office::refundFailedProposal);
    api.form("/refunds/{seq}/retry", Permission::Prepare, Effect::AtOnce, postRefundRetry);
    api.proposal("/exceptions/{seq}/refund", office::exceptionRefundProposal);
    api.proposal("/exceptions/{seq}/credit", office::exceptionCreditProposal);
    api.proposal("/exceptions/{seq}/dismiss", office::exceptionDismissalProposal);
    api.proposal("/channels/{channel}/settle", office::settlementProposal);
    api.proposal("/outbox", office::outboxProposal);
}

} // namespace counterfoil::api
