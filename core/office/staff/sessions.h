#pragma once

#include "core/model/staff.h"
#include "core/office/staff/second_factor.h"

#include <variant>

namespace counterfoil::office {

Actor actorOf(const User& user);

/// Only the token's digest is stored, so this is the one time that it is known.
struct SignedIn {
    Session session;
    std::string token;
};

struct Credentials {
    UserName name;
    std::string password;
    /// An authenticator app's, if one was typed.
    std::string code;
};

/// Throws the same Failure `unauthorized`, after the same time, for a wrong name, a wrong password and a disabled user.
std::variant<SignedIn, SecondFactorWanted> signIn(posting::Book& book, const SealingKey& key, const Credentials& given,
                                                  const std::string& address);
/// Without waiting for the commit, which would tell a stranger that the user exists.
void logFailedSignIn(posting::Book& book, const User& user, const std::string& address);

/// What is stored for a session's token. Throws the Failure `unauthorized` if the text does not look like one.
Hash digestOfSessionToken(std::string_view token);

/// The session, with its user as they are now. Throws the Failure `unauthorized` if it has ended.
Session requireSession(store::Connection& db, const Hash& digest);
/// Puts off the end of an idle session.
void noteUse(store::Connection& db, Session& session);

void signOut(const Deed& deed, const Session& session);
void revokeSession(const Deed& deed, SessionId id);

} // namespace counterfoil::office
