#pragma once

#include "core/model/staff.h"
#include "core/store/engine/page.h"

namespace counterfoil::store {

/// Expired sessions are kept this long for their addresses.
inline constexpr std::chrono::days sessionRetention{30};

std::optional<User> findUser(Connection& db, const UserName& name);
Page<User> listUsers(Connection& db, const Filter& filter);
std::int64_t countActiveUsers(Connection& db, std::string_view role);

/// These need the head lock.
UserId insertUser(Connection& db, const User& user);
void updateUser(Connection& db, const User& user);

/// A session is found whether or not it has expired.
std::optional<Session> findSession(Connection& db, const Hash& digest);
std::optional<Session> findSession(Connection& db, SessionId id);
/// Those that have not expired. Filter::search is the start of the user's name.
Page<Session> listLiveSessions(Connection& db, Instant now, const Filter& filter);
/// Where staff have signed in from, as far as the stored sessions tell.
std::vector<std::string> sessionAddresses(Connection& db);

SessionId insertSession(Connection& db, const Session& session, const Hash& digest);
void touchSession(Connection& db, SessionId id, Instant now);
void deleteSession(Connection& db, SessionId id);
void deleteSessionsOf(Connection& db, UserId user, std::optional<SessionId> except = std::nullopt);
/// Deletes a bounded number of the sessions that began over sessionRetention ago; call it until it returns 0.
std::int64_t pruneSessions(Connection& db, Instant now);

} // namespace counterfoil::store
