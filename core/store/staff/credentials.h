#pragma once

#include "core/model/staff.h"
#include "core/store/engine/connection.h"

// What users sign in with, besides passwords. Whatever writes needs the head lock.
namespace counterfoil::store {

struct StoredCode {
    Hash digest;
    Instant expiresAt;
};

/// Whether or not it has expired.
std::optional<StoredCode> findOneTimeCode(Connection& db, UserId user);
/// Replaces any that the user has.
void putOneTimeCode(Connection& db, UserId user, const StoredCode& code);
void deleteOneTimeCode(Connection& db, UserId user);

struct SecondFactor {
    std::string sealedSecret;
    /// The time step of the last code that was accepted.
    std::optional<std::int64_t> lastStep;
    /// Since then.
    int wrongCodes = 0;
    std::optional<Instant> lastWrongAt;

    /// Until a first code shows that the app is set up, it is only an offer.
    bool inUse() const { return lastStep.has_value(); }
};

std::optional<SecondFactor> findSecondFactor(Connection& db, UserId user);
bool usesSecondFactor(Connection& db, UserId user);
void putSecondFactor(Connection& db, UserId user, const SecondFactor& factor);
void deleteSecondFactor(Connection& db, UserId user);

bool isSecondFactorRequired(Connection& db);
void setSecondFactorRequired(Connection& db, bool required);
void deleteSessionsWithoutSecondFactor(Connection& db);

} // namespace counterfoil::store
