#pragma once

#include "core/model/permission.h"

#include <array>
#include <string>
#include <string_view>

namespace counterfoil::office {

/// Operator is whoever can run commands on the data folder; it may do everything, and needs no second approval.
enum class Role { Viewer, Clerk, Approver, Auditor, Admin, Operator };

inline constexpr std::array<std::pair<Permission, std::string_view>, 5> permissionNames{{
    {Permission::Read, "read"},
    {Permission::Prepare, "prepare"},
    {Permission::Approve, "approve"},
    {Permission::Audit, "audit"},
    {Permission::Administer, "administer"},
}};

/// For the roles that a user can have, which the operator's is not.
std::string_view nameOf(Role role);
/// Throws the Failure `invalid_request`, listing the roles.
Role parseRole(std::string_view name);

/// Who is doing a staff operation.
struct Actor {
    std::string name;
    Role role = Role::Viewer;

    bool may(Permission permission) const;
    /// Throws the Failure `forbidden`.
    void require(Permission permission) const;
};

/// Its name is one that no user can have.
Actor operatorActor();

} // namespace counterfoil::office
