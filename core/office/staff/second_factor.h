#pragma once

#include "core/model/staff.h"
#include "core/office/engine/deed.h"
#include "core/office/engine/secrets.h"

namespace counterfoil::office {

/// What an authenticator app is set up with.
struct AppSetup {
    /// In base 32, for typing.
    std::string secret;
    /// An otpauth: address, for a QR code.
    std::string uri;
};

/// For a user who has just given their password. It counts once they have given a code of it.
AppSetup offerSecondFactor(const Deed& deed, const SealingKey& key, const User& user);
/// Takes the first code, and ends the user's other sessions. Throws the Failure `wrong_code`.
void confirmSecondFactor(const Deed& deed, const SealingKey& key, const Session& session, std::string_view code);
/// For a user who has just given their password. If the book requires one, that ends all their sessions.
void removeSecondFactor(const Deed& deed, const User& user);

/// Requiring it ends the sessions of those who have none. Only the operator can lift it.
void requireSecondFactor(const Deed& deed, bool required);

/// Those whose app was set up under another key, and who cannot sign in until they are reset.
std::vector<UserName> usersWithLostSecondFactor(store::Connection& db, const SealingKey& key);

/// Why a right password was not enough. It is returned and not thrown, so that the transaction keeps count.
struct SecondFactorWanted {
    Failure refusal;
    /// For a user who must first set up an app.
    std::optional<AppSetup> setup;
    bool codeWasWrong = false;
};

/// For signing in, after the password. It spends the code.
std::optional<SecondFactorWanted> checkSecondFactor(const Deed& deed, const SealingKey& key, const User& user,
                                                    std::string_view code);

} // namespace counterfoil::office
