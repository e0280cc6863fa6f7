#include "server/api/staff_credentials.h"

#include "core/office/staff/one_time_codes.h"
#include "core/office/staff/users.h"
#include "core/store/staff/credentials.h"
#include "core/values/message.h"
#include "server/api/answers.h"
#include "server/api/qr_code.h"

#include <QScopeGuard>

namespace counterfoil::api {
namespace {

std::string typedPasswordIn(input::Members& body, std::string_view name = "password") {
    return body.required(name).text(office::maxPasswordBytes);
}

void handleSetPassword(StaffApi& api, PasswordGuard& guard, const Call& call) {
    struct Given {
        UserName name;
        std::string code;
        std::string password;
    };
    const Given given = readBody(call.request, [](input::Members& body) {
        return Given{typedNameIn(body), body.required("code").text(office::maxTypedCodeBytes), typedPasswordIn(body)};
    });
    const SignInThrottle::Try attempt = guard.throttle.admit({given.name.value, call.request.peer});
    api.passwordWorker().answer(strangerAt(attempt.address), call.reply, [&book = api.book(), &guard, given, attempt] {
        bool wasRight = false;
        const auto finish = qScopeGuard([&] { guard.throttle.finish(attempt, wasRight); });
        try {
            const User user = office::setPasswordByCode(book, given.name, given.code, given.password, attempt.address);
            wasRight = true;
            return jsonResponse(office::showUser(user));
        } catch (const Failure& failure) {
            // Looking for a password that is good enough uses up no tries.
            wasRight = failure.problem().code != office::wrongCode;
            throw;
        }
    });
}

/// Throttled like a sign-in, or a desk that was left open would let anyone guess the password at leisure.
void requireOwnPassword(PasswordGuard& guard, const FormCall& call, const std::string& password,
                        const Message& complaint) {
    const SignInThrottle::Try attempt =
        guard.throttle.admit({call.actor.name, call.request.peer, "session " + std::to_string(call.session.id.value)});
    bool wasRight = false;
    const auto finish = qScopeGuard([&] { guard.throttle.finish(attempt, wasRight); });
    wasRight = office::isPasswordOf(call.session.user, password);
    if (!wasRight) {
        throw Failure({"wrong_password", Code::Forbidden.status}, complaint);
    }
}

/// For a form whose one member is the password.
void requireOwnPassword(PasswordGuard& guard, const FormCall& call) {
    requireOwnPassword(guard, call, readBody(call.request, [](input::Members& body) { return typedPasswordIn(body); }),
                       Message::of("The password is wrong."));
}

StaffApi::Act preparePasswordChange(PasswordGuard& guard, const FormCall& call) {
    const auto [old, wanted] = readBody(call.request, [](input::Members& body) {
        return std::pair{typedPasswordIn(body, "old_password"), typedPasswordIn(body)};
    });
    requireOwnPassword(guard, call, old, Message::of("The old password is wrong."));
    return [&call, &guard, password = office::NewPassword(wanted, call.session.user.name)](const office::Deed& deed) {
        office::changeOwnPassword(deed, call.session, password);
        return jsonResponse(json::object{{"desk_token", guard.desks.issue(call.session.user.name, password.hash())}});
    };
}

json::object showSecondFactor(const StaffCall& call, store::Connection& db) {
    return {{"in_use", store::usesSecondFactor(db, call.session.user.id)},
            {"required", store::isSecondFactorRequired(db)}};
}

void addSecondFactorRoutes(StaffApi& api, const std::shared_ptr<PasswordGuard>& guard) {
    constexpr auto anyone = Permission::Read;
    api.view("/second-factor", anyone,
             [](const StaffCall& call, store::Snapshot& snapshot) { return showSecondFactor(call, snapshot.db); });
    api.preparedForm("/second-factor", anyone, Effect::AtOnce, [guard](const FormCall& call) -> StaffApi::Act {
        requireOwnPassword(*guard, call);
        return [&call, guard](const office::Deed& deed) {
            return jsonResponse(showAppSetup(office::offerSecondFactor(deed, guard->key, call.session.user)));
        };
    });
    api.form("/second-factor/confirm", anyone, Effect::AtOnce,
             [guard](const FormCall& call, const office::Deed& deed, input::Members& body) {
                 office::confirmSecondFactor(deed, guard->key, call.session,
                                             body.required("code").text(office::maxTypedCodeBytes));
                 return showSecondFactor(call, deed.db());
             });
    api.preparedForm("/second-factor/remove", anyone, Effect::AtOnce, [guard](const FormCall& call) -> StaffApi::Act {
        requireOwnPassword(*guard, call);
        return [&call](const office::Deed& deed) {
            office::removeSecondFactor(deed, call.session.user);
            return jsonResponse(showSecondFactor(call, deed.db()));
        };
    });
    api.preparedForm("/second-factor/require", Permission::Administer, Effect::AtOnce,
                     [guard](const FormCall& call) -> StaffApi::Act {
                         requireOwnPassword(*guard, call);
                         return [&call](const office::Deed& deed) {
                             office::requireSecondFactor(deed, true);
                             return jsonResponse(showSecondFactor(call, deed.db()));
                         };
                     });
}

} // namespace

UserName typedNameIn(input::Members& body) {
    constexpr std::size_t longestName = 256;
    return UserName(body.required("name").text(longestName));
}

json::object showAppSetup(const office::AppSetup& setup) {
    return {{"secret", setup.secret}, {"uri", setup.uri}, {"qr", qrCodeOf(setup.uri)}};
}

void addStaffCredentialRoutes(StaffApi& api, const std::shared_ptr<PasswordGuard>& guard) {
    api.withoutSession("/set-password", [&api, guard](const Call& call) { handleSetPassword(api, *guard, call); });
    api.preparedForm("/password", Permission::Read, Effect::AtOnce,
                     [guard](const FormCall& call) { return preparePasswordChange(*guard, call); });
    addSecondFactorRoutes(api, guard);
}

} // namespace counterfoil::api
