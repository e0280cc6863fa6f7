#include "core/office/ledger/naming.h"
#include "core/office/staff/users.h"
#include "server/api/answers.h"
#include "server/api/staff_api.h"

namespace counterfoil::api {
namespace {

office::Role roleIn(input::Members& body) {
    return office::parseRole(body.required("role").name());
}

office::NewPassword passwordIn(input::Members& body, const UserName& user) {
    return office::NewPassword(body.required("password").text(office::maxPasswordBytes), user);
}

StaffApi::Act prepareNewUser(const FormCall& call) {
    return readBody(call.request, [&](input::Members& body) -> StaffApi::Act {
        return [name = body.required("user").name<UserName>(), role = roleIn(body), realName = textIn(body, "name"),
                password = passwordIn(body, body.required("user").name<UserName>())](const office::Deed& deed) {
            const User user = office::addUser(deed, name, role, password);
            office::setName(deed, Nameable::user(name.value), realName);
            return jsonResponse(office::showUser(user));
        };
    });
}

StaffApi::Act preparePasswordReset(const FormCall& call) {
    return [&call, password = readBody(call.request, [&](input::Members& body) {
                       return passwordIn(body, call.named<UserName>());
                   })](const office::Deed& deed) {
        return jsonResponse(office::showUser(office::resetPassword(deed, call.named<UserName>(), password)));
    };
}

json::object postRole(const FormCall& call, const office::Deed& deed, input::Members& body) {
    return office::showUser(office::setRole(deed, call.named<UserName>(), roleIn(body)));
}

template <bool Disabled>
json::object postUserState(const FormCall& call, const office::Deed& deed, input::Members& /*body*/) {
    return office::showUser(office::setDisabled(deed, call.named<UserName>(), Disabled));
}

} // namespace

void addStaffUserRoutes(StaffApi& api) {
    constexpr auto administer = Permission::Administer;
    api.preparedForm("/users", administer, prepareNewUser);
    api.preparedForm("/users/{user}/password", administer, preparePasswordReset);
    api.form("/users/{user}/role", administer, postRole);
    api.form("/users/{user}/disable", administer, postUserState<true>);
    api.form("/users/{user}/enable", administer, postUserState<false>);
}

} // namespace counterfoil::api
