#include "core/office/proposals/types.h"
#include "core/office/staff/users.h"
#include "server/api/staff_api.h"

namespace counterfoil::api {

void addStaffUserRoutes(StaffApi& api) {
    api.proposal("/users", office::userProposal);
    api.proposal("/users/{user}/password", office::resetProposal);
    api.proposal("/users/{user}/role", office::roleProposal);
    api.proposal("/users/{user}/enable", office::enablingProposal);
    api.form("/users/{user}/disable", Permission::Administer, Effect::AtOnce,
             [](const FormCall& call, const office::Deed& deed, input::Members&) {
                 return office::showUser(office::setDisabled(deed, call.named<UserName>(), true));
             });
}

} // namespace counterfoil::api
