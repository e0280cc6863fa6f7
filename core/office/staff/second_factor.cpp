#include "core/office/staff/second_factor.h"

#include "core/crypto/cipher.h"
#include "core/crypto/digest.h"
#include "core/crypto/totp.h"
#include "core/office/staff/one_time_codes.h"
#include "core/store/staff/credentials.h"
#include "core/store/staff/users.h"
#include "core/values/message.h"

#include <QUrl>

#include <algorithm>

namespace counterfoil::office {
namespace {

constexpr Code codeNeeded{"code_needed", Code::Forbidden.status};
constexpr Code secondFactorRequired{"second_factor_required", Code::Forbidden.status};

std::string placeOfSecondFactor(const User& user) {
    return "second factor of " + user.name.value;
}

/// Six digits are soon guessed at the pace that passwords are allowed. So after five wrong codes the wait doubles with
/// each, from a minute to about four hours. Only someone who knows the password can cause it.
std::chrono::seconds waitBeforeNextCode(const store::SecondFactor& factor, Instant moment) {
    constexpr int freeTries = 5;
    constexpr int mostDoublings = 8;
    if (factor.wrongCodes < freeTries || !factor.lastWrongAt) {
        return {};
    }
    const std::chrono::minutes pause(1 << std::min(factor.wrongCodes - freeTries, mostDoublings));
    return std::chrono::ceil<std::chrono::seconds>(*factor.lastWrongAt + pause - moment);
}

/// Empty if the code is right and new.
std::optional<Failure> spendAppCode(const Deed& deed, const SealingKey& key, const User& user,
                                    store::SecondFactor factor, std::string_view code) {
    const Instant moment = now();
    if (const auto wait = waitBeforeNextCode(factor, moment).count(); wait > 0) {
        return Failure(Code::Overloaded, Message::of("There have been too many tries. Wait %1 s and try again.", wait),
                       {{"retry_after", wait}});
    }
    const auto secret = crypto::tryUnseal(key.value, placeOfSecondFactor(user), factor.sealedSecret);
    if (!secret) {
        return Failure(Code::WrongState, Message::of("The book's key has been replaced since your app was set up, so "
                                                     "its codes cannot be checked. Ask for a reset."));
    }
    const auto step = crypto::totpStepOf(*secret, plainCode(code), moment);
    if (!step) {
        ++factor.wrongCodes;
        factor.lastWrongAt = moment;
        store::putSecondFactor(deed.db(), user.id, factor);
        return Failure(wrongCode, Message::of("The code is wrong. Type the six digits that the app shows now, and "
                                              "check that the phone's clock is right."));
    }
    if (step <= factor.lastStep) {
        return Failure(wrongCode, Message::of("That code has been used. Wait for the app to show the next one."));
    }
    store::putSecondFactor(deed.db(), user.id, {factor.sealedSecret, step});
    if (!factor.inUse()) {
        deed.log("second_factor_added", user.name.value);
    }
    return std::nullopt;
}

} // namespace

AppSetup offerSecondFactor(const Deed& deed, const SealingKey& key, const User& user) {
    if (store::usesSecondFactor(deed.db(), user.id)) {
        throw Failure(Code::WrongState, Message::of("You have a second factor already. Remove it first."));
    }
    const std::string secret = crypto::randomBytes(crypto::totpSecretBytes);
    store::putSecondFactor(deed.db(), user.id, {crypto::seal(key.value, placeOfSecondFactor(user), secret)});
    const std::string spelt = crypto::toBase32(secret);
    const std::string label = QUrl::toPercentEncoding(QString::fromStdString(user.name.value)).toStdString();
    return {spelt, "otpauth://totp/Counterfoil:" + label + "?secret=" + spelt + "&issuer=Counterfoil"};
}

void confirmSecondFactor(const Deed& deed, const SealingKey& key, const Session& session, std::string_view code) {
    const auto factor = store::findSecondFactor(deed.db(), session.user.id);
    if (!factor || factor->inUse()) {
        throw Failure(Code::WrongState, Message::of("No app is waiting for its first code."));
    }
    if (auto refusal = spendAppCode(deed, key, session.user, *factor, code)) {
        throw std::move(*refusal);
    }
    store::deleteSessionsOf(deed.db(), session.user.id, session.id);
}

void removeSecondFactor(const Deed& deed, const User& user) {
    if (!store::usesSecondFactor(deed.db(), user.id)) {
        throw Failure(Code::WrongState, Message::of("You have no second factor."));
    }
    store::deleteSecondFactor(deed.db(), user.id);
    if (store::isSecondFactorRequired(deed.db())) {
        store::deleteSessionsOf(deed.db(), user.id);
    }
    deed.log("second_factor_removed", user.name.value);
}

void requireSecondFactor(const Deed& deed, bool required) {
    deed.actor.require(Permission::Administer);
    if (!required && deed.actor.role != Role::Operator) {
        throw Failure(Code::Forbidden, Message::of("Your role does not allow this."));
    }
    if (store::isSecondFactorRequired(deed.db()) == required) {
        return;
    }
    store::setSecondFactorRequired(deed.db(), required);
    if (required) {
        store::deleteSessionsWithoutSecondFactor(deed.db());
    }
    deed.log(required ? "second_factor_made_required" : "second_factor_lifted", "");
}

std::vector<UserName> usersWithLostSecondFactor(store::Connection& db, const SealingKey& key) {
    std::vector<UserName> lost;
    const auto users = [&](const Filter& filter) { return store::listUsers(db, filter); };
    store::forEachPage({}, users, [&](const std::vector<User>& page) {
        for (const User& user : page) {
            const auto factor = store::findSecondFactor(db, user.id);
            if (factor && factor->inUse() &&
                !crypto::tryUnseal(key.value, placeOfSecondFactor(user), factor->sealedSecret)) {
                lost.push_back(user.name);
            }
        }
    });
    return lost;
}

std::optional<SecondFactorWanted> checkSecondFactor(const Deed& deed, const SealingKey& key, const User& user,
                                                    std::string_view code) {
    const auto factor = store::findSecondFactor(deed.db(), user.id);
    const bool inUse = factor && factor->inUse();
    if (!inUse && !store::isSecondFactorRequired(deed.db())) {
        return std::nullopt;
    }
    if (inUse && code.empty()) {
        return SecondFactorWanted{{codeNeeded, Message::of("Type the code that your authenticator app shows.")}};
    }
    if (!factor || code.empty()) {
        return SecondFactorWanted{
            {secondFactorRequired, Message::of("This book requires a second factor. Set up an authenticator app, and "
                                               "sign in with the code that it shows.")},
            offerSecondFactor(deed, key, user)};
    }
    if (auto refusal = spendAppCode(deed, key, user, *factor, code)) {
        return SecondFactorWanted{.refusal = std::move(*refusal), .codeWasWrong = true};
    }
    return std::nullopt;
}

} // namespace counterfoil::office
