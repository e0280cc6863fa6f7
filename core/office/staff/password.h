#pragma once

#include "core/model/staff.h"

namespace counterfoil::office {

inline constexpr int minPasswordLength = 8;
inline constexpr int maxPasswordLength = 256;
inline constexpr std::size_t maxPasswordBytes = 4 * maxPasswordLength;

/// A password that has been checked and hashed. That is slow by design, so make one before taking the head lock.
class NewPassword {
public:
    /// Throws the Failure `invalid_request`, or `weak_password`.
    NewPassword(std::string_view text, const UserName& user);

    const std::string& hash() const { return hash_; }

private:
    std::string hash_;
};

/// Takes as long when there is no user, or one who has no password yet.
bool isPasswordOf(const std::optional<User>& user, std::string_view text);

} // namespace counterfoil::office
