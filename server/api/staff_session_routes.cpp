#include "core/model/phrase.h"
#include "core/office/users.h"
#include "core/store/users.h"
#include "server/api/answers.h"
#include "server/api/sign_in_throttle.h"
#include "server/api/staff_api.h"

#include <QScopeGuard>

namespace counterfoil::api {
namespace {

json::object showSession(posting::Book& book, const Session& session) {
    json::array permissions;
    for (const auto& [permission, name] : office::permissionNames) {
        if (office::actorOf(session.user).may(permission)) {
            permissions.emplace_back(name);
        }
    }
    const BookInfo& info = book.info();
    const auto [today, firstOpenDay] = book.read(
        [](const store::Snapshot& snapshot) { return std::pair(snapshot.today(), snapshot.head.firstOpenDay); });
    return {{"user", session.user.name.value},
            {"role", session.user.role},
            {"permissions", permissions},
            {"expires_at", formatInstant(session.expiresAt())},
            {"book", json::object{{"id", info.id},
                                  {"zone", info.zone.name()},
                                  {"currency", info.currency.code()},
                                  {"start", formatDate(info.start)},
                                  {"today", formatDate(today)},
                                  {"first_open_date", formatDate(firstOpenDay)}}}};
}

void handleSignIn(StaffApi& api, SignInThrottle& throttle, const Call& call) {
    constexpr std::size_t longestName = 256;
    const auto credentials = readBody(call.request, [](input::Members& body) {
        return std::pair{body.required("name").text(longestName),
                         body.required("password").text(office::maxPasswordBytes)};
    });
    const SignInThrottle::Try attempt{credentials.first, call.request.peer};
    throttle.admit(attempt);
    api.passwordWorker().answer(strangerAt(call.request.peer), call.reply,
                                [&book = api.book(), &throttle, attempt, password = credentials.second] {
                                    bool wasRight = false;
                                    const auto finish = qScopeGuard([&] { throttle.finish(attempt, wasRight); });
                                    const auto [session, token] =
                                        office::signIn(book, UserName(attempt.name), password, attempt.address);
                                    wasRight = true;
                                    json::object answer = showSession(book, session);
                                    answer["token"] = token;
                                    return jsonResponse(answer);
                                });
}

/// Throttled like a sign-in, or a desk that was left open would let anyone guess the password at leisure.
StaffApi::Act preparePasswordChange(SignInThrottle& throttle, const FormCall& call) {
    const auto [old, wanted] = readBody(call.request, [](input::Members& body) {
        return std::pair{body.required("old_password").text(office::maxPasswordBytes),
                         body.required("password").text(office::maxPasswordBytes)};
    });
    const SignInThrottle::Try attempt{call.actor.name, call.request.peer};
    throttle.admit(attempt);
    bool wasRight = false;
    const auto finish = qScopeGuard([&] { throttle.finish(attempt, wasRight); });
    wasRight = office::isPasswordOf(call.session.user, old);
    if (!wasRight) {
        throw Failure({"wrong_password", Code::Forbidden.status}, Phrase::of("The old password is wrong."));
    }
    return [&call, password = office::NewPassword(wanted)] {
        office::changeOwnPassword(call.book, call.session, password);
        return jsonResponse(json::object());
    };
}

} // namespace

void addStaffSessionRoutes(StaffApi& api) {
    using office::Permission;
    const auto throttle = std::make_shared<SignInThrottle>(api.book().withConnection(store::sessionAddresses));
    api.signIn([&api, throttle](const Call& call) { handleSignIn(api, *throttle, call); });
    api.preparedForm("/password", Permission::Read,
                     [throttle](const FormCall& call) { return preparePasswordChange(*throttle, call); });
    api.read("/session", Permission::Read,
             [](const StaffCall& call) { return jsonResponse(showSession(call.book, call.session)); });
    api.form("/sign-out", Permission::Read, [](const FormCall& call, input::Members&) {
        office::signOut(call.book, call.session);
        return json::object();
    });
    api.form("/sessions/{id}/revoke", Permission::Administer, [](const FormCall& call, input::Members&) {
        office::revokeSession(call.book, call.actor, call.id<SessionId>());
        return json::object();
    });
}

} // namespace counterfoil::api
