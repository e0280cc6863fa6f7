#include "core/office/ledger/merchants.h"
#include "core/office/proposals/types.h"
#include "server/api/staff_api.h"

namespace counterfoil::api {

void addStaffMerchantRoutes(StaffApi& api) {
    api.proposal("/merchants", office::merchantProposal);
    api.proposal("/merchants/{merchant}/fee", office::feeProposal);
    api.proposal("/merchants/{merchant}/terms", office::orderTermsProposal);
    api.proposal("/merchants/{merchant}/keys", office::keyProposal);
    api.form("/merchants/{merchant}/keys/{key_id}/revoke", Permission::Administer, Effect::AtOnce,
             [](const FormCall& call, const office::Deed& deed, input::Members&) {
                 office::revokeKey(deed, call.named<MerchantCode>(), call.id<KeyId>(1));
                 return json::object();
             });
    api.proposal("/accounts", office::accountProposal);
    api.proposal("/accounts/terms", office::overdraftProposal);
    api.proposal("/freeze", office::unfreezingProposal);
}

} // namespace counterfoil::api
