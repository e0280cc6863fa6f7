#pragma once

#include "core/model/staff.h"
#include "core/office/engine/deed.h"

namespace counterfoil::office {

Actor actorOf(const User& user);

/// Only the token's digest is stored, so this is the one time that it is known.
struct SignedIn {
    Session session;
    std::string token;
};

/// Throws the same Failure `unauthorized`, after the same time, for a wrong name, a wrong password and a disabled user.
SignedIn signIn(posting::Book& book, const UserName& name, std::string_view password, const std::string& address);

/// What is stored for a session's token. Throws the Failure `unauthorized` if the text does not look like one.
Hash digestOfSessionToken(std::string_view token);

/// The session, with its user as they are now. Throws the Failure `unauthorized` if it has ended.
Session requireSession(store::Connection& db, const Hash& digest);
/// Puts off the end of an idle session.
void noteUse(store::Connection& db, Session& session);

void signOut(const Deed& deed, const Session& session);
void revokeSession(const Deed& deed, SessionId id);

} // namespace counterfoil::office
