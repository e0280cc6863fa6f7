#include "core/office/engine/actor.h"

#include "core/values/message.h"
#include "core/values/names.h"
#include "core/values/problem.h"
#include "core/values/words.h"

namespace counterfoil::office {
namespace {

constexpr std::array<std::string_view, 5> roleNames{"viewer", "clerk", "approver", "auditor", "admin"};

} // namespace

std::string_view nameOf(Role role) {
    return roleNames.at(static_cast<std::size_t>(role));
}

Role parseRole(std::string_view name) {
    if (const auto found = enumOf<Role>(roleNames, name)) {
        return *found;
    }
    throw Failure(Code::InvalidRequest,
                  Message::of("A role is viewer, clerk, approver, auditor or admin, not %1.", quote(name)));
}

bool Actor::may(Permission permission) const {
    if (role == Role::Operator) {
        return true;
    }
    // An admin neither posts nor approves. One can still get round that by adding users or setting their passwords,
    // which cannot be prevented and so is put on the chain.
    switch (permission) {
    case Permission::Read:
        return true;
    case Permission::Prepare:
        return role == Role::Clerk || role == Role::Approver;
    case Permission::Approve:
        return role == Role::Approver;
    case Permission::Audit:
        return role == Role::Auditor || role == Role::Approver || role == Role::Admin;
    case Permission::Administer:
        return role == Role::Admin;
    }
    return false;
}

void Actor::require(Permission permission) const {
    if (!may(permission)) {
        throw Failure(Code::Forbidden, Message::of("Your role does not allow this."));
    }
}

Actor operatorActor() {
    return {std::string(operatorName), Role::Operator};
}

} // namespace counterfoil::office
