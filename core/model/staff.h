#pragma once

#include "core/values/ids.h"
#include "core/values/time.h"

#include <algorithm>

namespace counterfoil {

using UserId = Strong<struct UserIdTag, std::int64_t>;
using SessionId = Strong<struct SessionIdTag, std::int64_t>;
using UserName = Strong<struct UserNameTag, std::string>;

struct User {
    UserId id;
    UserName name;
    std::string role;
    std::string passwordHash;
    bool disabled = false;
    Instant createdAt;
    std::optional<Instant> lastSignIn;

    std::string state() const { return disabled ? "disabled" : "active"; }
};

inline constexpr std::chrono::hours sessionIdleLimit{1};
inline constexpr std::chrono::hours sessionLifetime{12};

struct Session {
    SessionId id;
    User user;
    std::string address;
    Instant createdAt;
    Instant lastUsedAt;

    /// Unless it is used again before then.
    Instant expiresAt() const { return std::min<Instant>(lastUsedAt + sessionIdleLimit, createdAt + sessionLifetime); }
};

} // namespace counterfoil
