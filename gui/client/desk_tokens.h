#pragma once

#include "gui/client/session.h"

#include <QJsonArray>

// The server's proofs that a user has signed in on this desk. With one, others' guesses at the password cannot keep the
// user out. They are kept by book and not by address, since any server of a book takes them.
namespace counterfoil::gui {

/// For signing in: the tokens of the books that the user was last in.
QJsonArray deskTokensOf(const std::string& user);
/// Keeps the one in an answer, if it has one.
void keepDeskToken(const Session& session, const QJsonValue& answer);

} // namespace counterfoil::gui
