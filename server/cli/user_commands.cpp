#include "core/office/staff/one_time_codes.h"
#include "core/office/staff/second_factor.h"
#include "core/office/staff/users.h"
#include "core/store/staff/users.h"
#include "server/cli/command.h"
#include "server/cli/naming.h"
#include "server/home/interruption.h"

#include <QScopeGuard>

#include <iostream>
#include <termios.h>
#include <unistd.h>

namespace counterfoil::cli {
namespace {

std::string readInputLine() {
    std::array<char, office::maxPasswordBytes + 2> buffer{};
    home::awaitInput(STDIN_FILENO);
    std::cin.getline(buffer.data(), buffer.size());
    home::stopIfInterrupted();
    std::string line = buffer.data();
    if (line.ends_with('\r')) {
        line.pop_back();
    }
    return line;
}

/// The first line of standard input. At a terminal it is asked for twice, and not shown.
office::NewPassword readPassword(const UserName& user) {
    termios usual{};
    if (tcgetattr(STDIN_FILENO, &usual) != 0) {
        return {readInputLine(), user};
    }
    termios silent = usual;
    silent.c_lflag = (silent.c_lflag & ~tcflag_t{ECHO}) | ECHONL;
    tcsetattr(STDIN_FILENO, TCSANOW, &silent);
    const auto restore = qScopeGuard([&] { tcsetattr(STDIN_FILENO, TCSANOW, &usual); });
    std::cerr << "Password: ";
    const std::string password = readInputLine();
    std::cerr << "Again: ";
    if (readInputLine() != password) {
        throw Failure(Code::InvalidRequest, "The two passwords differ.");
    }
    return {password, user};
}

UserName userOf(const Invocation& call) {
    return call.name<UserName>("NAME").value();
}

std::string realNameOf(Invocation& call, const User& user) {
    return call.book().read(
        [&](store::Snapshot& snapshot) { return office::givenName(snapshot.db, Nameable::user(user.name.value)); });
}

json::object showNamedUser(const User& user, const std::string& name) {
    json::object shown = office::showUser(user);
    if (!name.empty()) {
        shown["name"] = name;
    }
    return shown;
}

int printUser(Invocation& call, const User& user) {
    const std::string name = realNameOf(call, user);
    call.print(showNamedUser(user, name),
               "User " + besideCode(name, user.name.value) + ": " + user.role + ", " + user.state() + ".");
    return 0;
}

int runUserAdd(Invocation& call) {
    const office::Role role = office::parseRole(call.text("--role").value());
    const office::NewPassword password = readPassword(userOf(call));
    return printUser(call, call.perform([&](const office::Deed& deed) {
        User user = office::addUser(deed, userOf(call), role, password);
        nameFrom(call, "--name", deed, Nameable::user(user.name.value));
        return user;
    }));
}

int printCode(Invocation& call, const office::OneTimeCode& code) {
    json::object shown = showNamedUser(code.user, realNameOf(call, code.user));
    shown["code"] = code.whole();
    shown["expires_at"] = formatInstant(code.expiresAt);
    call.print(shown, "The one-time code of " + code.user.name.value + ", shown only now:\n\n  " + code.whole() +
                          "\n\nWith it they set their own password at the desk, within " +
                          std::to_string(office::oneTimeCodeLifetime.count()) + " hours.");
    return 0;
}

int runUserInvite(Invocation& call) {
    const office::Role role = office::parseRole(call.text("--role").value());
    return printCode(call, call.perform([&](const office::Deed& deed) {
        office::OneTimeCode code = office::inviteUser(deed, userOf(call), role);
        nameFrom(call, "--name", deed, Nameable::user(code.user.name.value));
        return code;
    }));
}

int runUserReset(Invocation& call) {
    return printCode(call, call.perform(office::resetUser, userOf(call)));
}

template <bool Required>
int runSecondFactor(Invocation& call) {
    call.perform(office::requireSecondFactor, Required);
    call.print(json::object{{"required", Required}},
               Required ? "Every user needs a second factor. Those who have none set one up when they next sign in."
                        : "Users may choose whether to have a second factor.");
    return 0;
}

int runUserSet(Invocation& call) {
    const auto role = call.text("--role");
    if (!role && !call.text("--name")) {
        throw Failure(Code::InvalidRequest, "Say what to change: --role or --name.");
    }
    return printUser(call, call.perform([&](const office::Deed& deed) {
        nameFrom(call, "--name", deed, Nameable::user(userOf(call).value));
        return role ? office::setRole(deed, userOf(call), office::parseRole(*role))
                    : store::findUser(deed.db(), userOf(call)).value();
    }));
}

int runUserPassword(Invocation& call) {
    const office::NewPassword password = readPassword(userOf(call));
    return printUser(call, call.perform(office::resetPassword, userOf(call), password));
}

template <bool Disabled>
int runUserState(Invocation& call) {
    return printUser(call, call.perform(office::setDisabled, userOf(call), Disabled));
}

int runUserList(Invocation& call) {
    json::array users;
    std::string lines = "user\trole\tstate";
    for (const User& user : office::listUsers(call.book(), call.actor())) {
        const std::string name = realNameOf(call, user);
        users.push_back(showNamedUser(user, name));
        lines += '\n' + user.name.value + '\t' + user.role + '\t' + user.state();
        lines.append(name.empty() ? "" : "\t").append(name);
    }
    call.print(json::object{{"data", users}}, lines);
    return 0;
}

} // namespace

void addUserCommands(Commands& commands) {
    const Option name{"NAME", "", "The name with which the user signs in", Option::Use::Required};
    const Option role{"--role", "ROLE", "viewer, clerk, approver, auditor or admin", Option::Use::Required};
    const Option realName = nameOption("--name", "The name that screens and papers show");
    commands.insert(
        commands.end(),
        {{"user", "Manage the staff who sign in to the desk"},
         {"user add", "Add a user, with the password on standard input", {name, role, realName}, runUserAdd},
         {"user invite",
          "Add a user, and print the one-time code with which they set their password",
          {name, role, realName},
          runUserInvite},
         {"user reset",
          "End a user's password, second factor and sessions, and print a one-time code",
          {name},
          runUserReset},
         {"user set",
          "Change a user's role or real name",
          {name, {role.name, role.placeholder, role.help}, realName},
          runUserSet},
         {"user password",
          "Give a user the password on standard input, and end their sessions",
          {name},
          runUserPassword},
         {"user disable", "End a user's sessions and keep them from signing in", {name}, runUserState<true>},
         {"user enable", "Let a disabled user sign in again", {name}, runUserState<false>},
         {"user list", "List the users", {}, runUserList},
         {"second-factor", "Say whether users need an authenticator app to sign in"},
         {"second-factor require",
          "Require one of every user, and sign out those who have none",
          {},
          runSecondFactor<true>},
         {"second-factor lift", "Leave it to each user", {}, runSecondFactor<false>}});
}

} // namespace counterfoil::cli
