#include "core/office/payments/payments.h"
#include "server/api/staff_api.h"
#include "server/api/staff_views.h"

namespace counterfoil::api {
namespace {

template <office::Result Result>
json::object postPayoutEnd(const FormCall& call, const office::Deed& deed, input::Members& body) {
    return showSummary(office::endPayout(deed, call.id<Seq>(), Result, textIn(body, "memo")));
}

template <office::Result Result>
json::object postRefundEnd(const FormCall& call, const office::Deed& deed, input::Members& body) {
    return showSummary(office::endRefund(deed, call.id<Seq>(), Result, textIn(body, "reason")));
}

json::object postRefundRetry(const FormCall& call, const office::Deed& deed, input::Members& /*body*/) {
    office::retryRefund(deed, call.id<Seq>());
    return {};
}

json::object postExceptionRefund(const FormCall& call, const office::Deed& deed, input::Members& body) {
    return showSummary(office::refundException(deed, call.id<Seq>(), textIn(body, "memo")));
}

json::object postExceptionCredit(const FormCall& call, const office::Deed& deed, input::Members& body) {
    const office::NamedAccount account{merchantIn(body), body.required("account").name<AccountName>()};
    return showSummary(office::creditException(deed, call.id<Seq>(), account, textIn(body, "memo")));
}

json::object postExceptionDismissal(const FormCall& call, const office::Deed& deed, input::Members& body) {
    return showSummary(office::dismissException(deed, call.id<Seq>(), textIn(body, "memo")));
}

json::object postSettlement(const FormCall& call, const office::Deed& deed, input::Members& body) {
    const Money amount = body.required("amount").amount();
    const std::string reference = body.required("reference").name();
    return showSummary(office::settleChannel(deed, call.named<ChannelName>(), amount, reference,
                                             optionalIn(body, "date", &input::Field::date)));
}

json::object postOutboxPause(const FormCall& /*call*/, const office::Deed& deed, input::Members& body) {
    const bool paused = body.required("paused").boolean();
    office::pauseOutbox(deed, paused);
    return {{"paused", paused}};
}

} // namespace

void addStaffPaymentRoutes(StaffApi& api) {
    using office::Result;
    api.form("/payouts/{seq}/confirm", Permission::Approve, postPayoutEnd<Result::Succeeded>);
    api.form("/payouts/{seq}/fail", Permission::Approve, postPayoutEnd<Result::Failed>);
    api.form("/refunds/{seq}/confirm", Permission::Approve, postRefundEnd<Result::Succeeded>);
    api.form("/refunds/{seq}/fail", Permission::Approve, postRefundEnd<Result::Failed>);
    api.form("/refunds/{seq}/retry", Permission::Prepare, postRefundRetry);
    api.form("/exceptions/{seq}/refund", Permission::Approve, postExceptionRefund);
    api.form("/exceptions/{seq}/credit", Permission::Approve, postExceptionCredit);
    api.form("/exceptions/{seq}/dismiss", Permission::Prepare, postExceptionDismissal);
    api.form("/channels/{channel}/settle", Permission::Approve, postSettlement);
    api.form("/outbox", Permission::Administer, postOutboxPause);
}

} // namespace counterfoil::api
