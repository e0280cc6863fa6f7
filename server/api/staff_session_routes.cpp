#include "core/office/staff/one_time_codes.h"
#include "core/office/staff/password.h"
#include "core/store/staff/users.h"
#include "core/values/message.h"
#include "server/api/answers.h"
#include "server/api/staff_credentials.h"

#include "core/rules/engine/kinds.h"
#include <QScopeGuard>

namespace counterfoil::api {
namespace {

/// The zone as it is just now, such as UTC+05:30.
std::string offsetNameOf(const Zone& zone) {
    const Instant moment = now();
    const auto offset =
        std::chrono::floor<std::chrono::seconds>(zone.wallClock(moment).time_since_epoch() - moment.time_since_epoch());
    return QTimeZone(static_cast<int>(offset.count())).id().toStdString();
}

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
    const std::vector<std::string_view> kindNames = rules::kindNames();
    return {{"user", session.user.name.value},
            {"role", session.user.role},
            {"permissions", permissions},
            {"kinds", json::array(kindNames.begin(), kindNames.end())},
            {"expires_at", formatInstant(session.expiresAt())},
            {"book", json::object{{"id", info.id},
                                  {"zone", info.zone.name()},
                                  {"zone_offset", offsetNameOf(info.zone)},
                                  {"currency", info.currency.code()},
                                  {"start", formatDate(info.start)},
                                  {"today", formatDate(today)},
                                  {"first_open_date", formatDate(firstOpenDay)}}}};
}

struct SignInRequest : office::Credentials {
    /// The one of those sent that this book issued to that name, if any.
    std::string deskToken;
};

SignInRequest signInRequestOf(const http::Request& request, const office::DeskTokens& desks) {
    constexpr std::size_t mostDeskTokens = 8;
    constexpr std::size_t longestDeskToken = 256;
    return readBody(request, [&](input::Members& body) {
        SignInRequest given{{typedNameIn(body), body.required("password").text(office::maxPasswordBytes),
                             textIn(body, "code", office::maxTypedCodeBytes)}};
        if (const auto tokens = body.optional("desk_tokens")) {
            for (const input::Field& element : tokens->array(0, mostDeskTokens)) {
                if (std::string token = element.text(longestDeskToken); desks.wasIssuedTo(given.name, token)) {
                    given.deskToken = std::move(token);
                }
            }
        }
        return given;
    });
}

bool isOfPresentPassword(posting::Book& book, const office::DeskTokens& desks, const SignInRequest& given) {
    const auto user = book.withConnection([&](store::Connection& db) { return store::findUser(db, given.name); });
    return user && desks.isOfPassword(user->passwordHash, given.deskToken);
}

http::Response refusalFor(const office::SecondFactorWanted& wanted) {
    http::Response refusal = http::problemResponse(wanted.refusal.problem());
    if (wanted.setup) {
        json::value problem = json::parse(refusal.body);
        problem.as_object()["setup"] = showAppSetup(*wanted.setup);
        refusal.body = json::serialize(problem);
    }
    return refusal;
}

http::Response checkSignIn(posting::Book& book, PasswordGuard& guard, const SignInRequest& given,
                           SignInThrottle::Try attempt) {
    bool wasRight = false;
    bool admitted = true;
    const auto finish = qScopeGuard([&] {
        if (admitted) {
            guard.throttle.finish(attempt, wasRight);
        }
    });
    // A token from before the password changed may be a stolen one, and earns no try at the new password.
    if (!attempt.desk.empty() && !isOfPresentPassword(book, guard.desks, given)) {
        guard.throttle.finish(attempt, false);
        admitted = false;
        attempt = guard.throttle.admit({attempt.name, attempt.address});
        admitted = true;
    }
    const auto outcome = office::signIn(book, guard.key, given, attempt.address);
    if (const auto* wanted = std::get_if<office::SecondFactorWanted>(&outcome)) {
        wasRight = !wanted->codeWasWrong;
        return refusalFor(*wanted);
    }
    const auto& [session, token] = std::get<office::SignedIn>(outcome);
    wasRight = true;
    json::object answer = showSession(book, session);
    answer["token"] = token;
    answer["desk_token"] = guard.desks.issue(session.user.name, session.user.passwordHash);
    return jsonResponse(answer);
}

void handleSignIn(StaffApi& api, PasswordGuard& guard, const Call& call) {
    const SignInRequest given = signInRequestOf(call.request, guard.desks);
    const SignInThrottle::Try attempt = guard.throttle.admit({given.name.value, call.request.peer, given.deskToken});
    const http::Party party =
        attempt.desk.empty() ? strangerAt(attempt.address) : http::Party("desks of " + attempt.name);
    api.passwordWorker().answer(party, call.reply, [&book = api.book(), &guard, given, attempt] {
        return checkSignIn(book, guard, given, attempt);
    });
}

} // namespace

void addStaffSessionRoutes(StaffApi& api, const office::SealingKey& key) {
    const auto guard = std::make_shared<PasswordGuard>(api.book().withConnection(store::sessionAddresses), key);
    api.withoutSession("/sign-in", [&api, guard](const Call& call) { handleSignIn(api, *guard, call); });
    addStaffCredentialRoutes(api, guard);
    api.read("/session", Permission::Read,
             [](const StaffCall& call) { return jsonResponse(showSession(call.book, call.session)); });
    api.form("/sign-out", Permission::Read, Effect::AtOnce,
             [](const FormCall& call, const office::Deed& deed, input::Members&) {
                 office::signOut(deed, call.session);
                 return json::object();
             });
    api.form("/sessions/{id}/revoke", Permission::Administer, Effect::AtOnce,
             [](const FormCall& call, const office::Deed& deed, input::Members&) {
                 office::revokeSession(deed, call.id<SessionId>());
                 return json::object();
             });
}

} // namespace counterfoil::api
