#pragma once

#include "core/office/staff/desk_tokens.h"
#include "server/api/sign_in_throttle.h"
#include "server/api/staff_api.h"

namespace counterfoil::api {

/// What stands between a guesser and the passwords and codes.
struct PasswordGuard {
    PasswordGuard(const std::vector<std::string>& familiar, const office::SealingKey& sealing)
        : key(sealing), throttle(familiar), desks(sealing) {}

    office::SealingKey key;
    SignInThrottle throttle;
    office::DeskTokens desks;
};

/// The member `name` of a request that has no session. It need not be one that a user could have.
UserName typedNameIn(input::Members& body);
json::object showAppSetup(const office::AppSetup& setup);

/// The routes by which users look after their own password and second factor.
void addStaffCredentialRoutes(StaffApi& api, const std::shared_ptr<PasswordGuard>& guard);

} // namespace counterfoil::api
