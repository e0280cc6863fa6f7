#include "core/office/staff/sessions.h"

#include "core/crypto/digest.h"
#include "core/office/staff/password.h"
#include "core/store/engine/free_space.h"
#include "core/store/staff/users.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

constexpr std::string_view sessionPrefix = "cfs_";
constexpr std::size_t sessionTokenBytes = 32;

Failure signInRefused() {
    return {Code::Unauthorized, Message::of("The name or the password is wrong.")};
}

Failure noSession() {
    return {Code::Unauthorized, Message::of("You are not signed in, or your session has ended. Sign in again.")};
}

} // namespace

void logFailedSignIn(posting::Book& book, const User& user, const std::string& address) {
    book.submit({.alone = true,
                 .run =
                     [actor = actorOf(user), address](posting::Group& group, posting::Try) {
                         Deed{group, actor}.log("sign_in_failed", actor.name, {{"address", address}});
                     },
                 .done = [](const std::exception_ptr&) {}});
}

Actor actorOf(const User& user) {
    return {user.name.value, parseRole(user.role)};
}

std::variant<SignedIn, SecondFactorWanted> signIn(posting::Book& book, const SealingKey& key, const Credentials& given,
                                                  const std::string& address) {
    const UserName& name = given.name;
    const auto known = book.withConnection([&](store::Connection& db) { return store::findUser(db, name); });
    if (!isPasswordOf(known, given.password) || known->disabled) {
        if (known) {
            logFailedSignIn(book, *known, address);
        }
        throw signInRefused();
    }
    return perform(book, actorOf(*known), [&](const Deed& deed) -> std::variant<SignedIn, SecondFactorWanted> {
        // A reset that came while the password was being checked must not leave this session behind.
        User user = store::findUser(deed.db(), name).value();
        if (user.disabled || user.passwordHash != known->passwordHash) {
            throw signInRefused();
        }
        if (auto wanted = checkSecondFactor(deed, key, user, given.code)) {
            if (wanted->codeWasWrong) {
                deed.log("second_factor_failed", name.value, {{"address", address}});
            }
            return std::move(*wanted);
        }
        const Instant moment = now();
        user.lastSignIn = moment;
        store::updateUser(deed.db(), user);

        SignedIn opened{{.user = std::move(user), .address = address, .createdAt = moment, .lastUsedAt = moment},
                        std::string(sessionPrefix) + toHex(crypto::randomBytes(sessionTokenBytes))};
        opened.session.id = store::insertSession(deed.db(), opened.session, digestOfSessionToken(opened.token));
        deed.log("signed_in", name.value, {{"address", address}, {"session", opened.session.id.value}});
        return opened;
    });
}

Hash digestOfSessionToken(std::string_view token) {
    if (!token.starts_with(sessionPrefix) || token.size() != sessionPrefix.size() + 2 * sessionTokenBytes) {
        throw noSession();
    }
    return crypto::sha256(token);
}

Session requireSession(store::Connection& db, const Hash& digest) {
    auto session = store::findSession(db, digest);
    if (!session || session->user.disabled || session->expiresAt() <= now()) {
        throw noSession();
    }
    return std::move(*session);
}

void noteUse(store::Connection& db, Session& session) {
    // Not on every request, since each write is a flush of the disk. A reader is not refused for lack of space.
    if (const Instant moment = now();
        moment - session.lastUsedAt > std::chrono::minutes(1) && !store::isNearlyFull(db.address())) {
        session.lastUsedAt = moment;
        store::touchSession(db, session.id, moment);
    }
}

void signOut(const Deed& deed, const Session& session) {
    store::deleteSession(deed.db(), session.id);
    deed.log("signed_out", session.user.name.value, {{"session", session.id.value}});
}

void revokeSession(const Deed& deed, SessionId id) {
    deed.actor.require(Permission::Administer);
    const auto session = store::findSession(deed.db(), id);
    if (!session) {
        throw Failure(Code::NotFound, Message::of("There is no session %1; it may have ended.", id.value));
    }
    store::deleteSession(deed.db(), id);
    deed.log("session_revoked", session->user.name.value, {{"session", id.value}});
}

} // namespace counterfoil::office
