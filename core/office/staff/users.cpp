#include "core/office/staff/users.h"

#include "core/office/proposals/overtaking.h"
#include "core/store/staff/credentials.h"
#include "core/store/staff/users.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

constexpr Code lastAdmin{"last_admin", 409};

void requireNotLastAdmin(const Deed& deed, const User& user) {
    const std::string_view admin = nameOf(Role::Admin);
    if (user.role == admin && !user.disabled && store::countActiveUsers(deed.db(), admin) == 1) {
        throw Failure(lastAdmin,
                      Message::of("%1 is the only admin. Make someone else an admin first.", quote(user.name.value)));
    }
}

} // namespace

User requireUser(store::Connection& db, const UserName& name) {
    auto user = store::findUser(db, name);
    if (!user) {
        throw Failure(Code::NotFound, Message::of("There is no user %1.", quote(name.value)));
    }
    return std::move(*user);
}

json::object showUser(const User& user) {
    return {{"user", user.name.value}, {"role", user.role}, {"state", user.state()}};
}

User addUser(const Deed& deed, const UserName& name, Role role, const std::optional<NewPassword>& password) {
    deed.actor.require(Permission::Administer);
    requireName(Message::of("A user's name"), name.value);
    if (store::findUser(deed.db(), name)) {
        throw Failure(Code::AlreadyExists, Message::of("There is a user %1 already.", quote(name.value)));
    }
    User user{.name = name,
              .role = std::string(nameOf(role)),
              .passwordHash = password ? password->hash() : "",
              .createdAt = deed.group.now()};
    user.id = store::insertUser(deed.db(), user);
    deed.recordSetting(Setting::Role, name.value, json::string(user.role));
    deed.log("user_added", name.value, {{"role", user.role}});
    return user;
}

std::vector<User> listUsers(posting::Book& book, const Actor& actor) {
    actor.require(Permission::Audit);
    return book.read([](store::Snapshot& snapshot) {
        std::vector<User> users;
        store::forEachPage(
            {}, [&](const Filter& filter) { return store::listUsers(snapshot.db, filter); },
            [&](const auto& page) { users.insert(users.end(), page.begin(), page.end()); });
        return users;
    });
}

User setRole(const Deed& deed, const UserName& name, Role role) {
    deed.actor.require(Permission::Administer);
    User user = requireUser(deed.db(), name);
    if (user.role != nameOf(role)) {
        requireNotLastAdmin(deed, user);
        const std::string before = std::exchange(user.role, nameOf(role));
        store::updateUser(deed.db(), user);
        deed.recordSetting(Setting::Role, name.value, json::string(user.role));
        deed.log("role_changed", name.value, {{"role", user.role}, {"was", before}});
    }
    return user;
}

User setDisabled(const Deed& deed, const UserName& name, bool disabled) {
    deed.actor.require(Permission::Administer);
    User user = requireUser(deed.db(), name);
    if (!disabled) {
        deed.requireApproved(Permission::Administer);
    }
    overtakeProposal(deed, subjectOf("user", name.value));
    if (user.disabled != disabled) {
        requireNotLastAdmin(deed, user);
        user.disabled = disabled;
        store::updateUser(deed.db(), user);
        store::deleteSessionsOf(deed.db(), user.id);
        deed.recordSetting(Setting::UserState, name.value, json::string(user.state()));
        deed.log(disabled ? "user_disabled" : "user_enabled", name.value);
    }
    return user;
}

User resetPassword(const Deed& deed, const UserName& name, const std::optional<NewPassword>& password) {
    deed.requireApproved(Permission::Administer);
    User user = requireUser(deed.db(), name);
    user.passwordHash = password ? password->hash() : "";
    store::updateUser(deed.db(), user);
    store::deleteOneTimeCode(deed.db(), user.id);
    store::deleteSessionsOf(deed.db(), user.id);
    deed.recordSetting(Setting::Password, name.value, "reset");
    deed.log("password_reset", name.value);
    return user;
}

void changeOwnPassword(const Deed& deed, const Session& session, const NewPassword& password) {
    User user = requireUser(deed.db(), session.user.name);
    user.passwordHash = password.hash();
    store::updateUser(deed.db(), user);
    store::deleteSessionsOf(deed.db(), user.id, session.id);
    deed.log("password_changed", user.name.value);
}

} // namespace counterfoil::office
