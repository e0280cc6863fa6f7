#include "core/office/payments/payments.h"
#include "core/office/proposals/types.h"
#include "server/api/staff_api.h"

namespace counterfoil::api {
namespace {

json::object postRefundRetry(const FormCall& call, const office::Deed& deed, input::Members& /*body*/) {
    office::retryRefund(deed, call.id<Seq>());
    return {};
}

} // namespace

void addStaffPaymentRoutes(StaffApi& api) {
    api.proposal("/orders/{seq}/refund", office::orderRefundProposal);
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
