#pragma once

#include "core/office/engine/deed.h"
#include "core/office/staff/password.h"

namespace counterfoil::office {

/// Throws the Failure `not_found`.
User requireUser(store::Connection& db, const UserName& name);
json::object showUser(const User& user);

/// Only the operator may choose another's password; staff go through inviteUser and resetUser.
User addUser(const Deed& deed, const UserName& name, Role role, const std::optional<NewPassword>& password);
std::vector<User> listUsers(posting::Book& book, const Actor& actor);

/// These hold at once for the user's open sessions. Neither leaves the book without an active admin if it had one.
User setRole(const Deed& deed, const UserName& name, Role role);
User setDisabled(const Deed& deed, const UserName& name, bool disabled);

/// Ends the user's sessions and one-time code. It is a voucher, since whoever knows the new password can act under the
/// user's name.
User resetPassword(const Deed& deed, const UserName& name, const std::optional<NewPassword>& password);
/// For a user who has just given the old password. Ends their other sessions.
void changeOwnPassword(const Deed& deed, const Session& session, const NewPassword& password);

} // namespace counterfoil::office
