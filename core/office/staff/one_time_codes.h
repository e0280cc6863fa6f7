#pragma once

#include "core/model/staff.h"
#include "core/office/engine/deed.h"

namespace counterfoil::office {

inline constexpr std::chrono::hours oneTimeCodeLifetime{72};
/// Of what a user types for one, with any spaces and dashes.
inline constexpr std::size_t maxTypedCodeBytes = 256;

/// With it a user sets their own password. Only its digest is stored, so this is the one time that it is known.
/// Whoever holds all of it could become that user, so staff are each shown one half.
struct OneTimeCode {
    User user;
    std::string firstHalf;
    std::string secondHalf;
    Instant expiresAt;

    std::string whole() const { return firstHalf + '-' + secondHalf; }
};

/// Adds a user who has no password yet.
OneTimeCode inviteUser(const Deed& deed, const UserName& name, Role role);
/// Ends the user's password, second factor and sessions, and any earlier code.
OneTimeCode resetUser(const Deed& deed, const UserName& name);

/// Spends the code. Its halves may come in either order. Throws the same Failure `wrong_code` for a wrong name, a
/// disabled user, and a code that is wrong, used or expired. A password that is refused leaves the code unspent.
User setPasswordByCode(posting::Book& book, const UserName& name, std::string_view code, std::string_view password,
                       const std::string& address);

/// A code as people type it, less spaces and dashes, in plain capitals and digits.
std::string plainCode(std::string_view typed);

inline constexpr Code wrongCode{"wrong_code", Code::Forbidden.status};

} // namespace counterfoil::office
