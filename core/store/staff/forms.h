#pragma once

#include "core/store/engine/connection.h"

namespace counterfoil::store {

struct SpentForm {
    Hash fingerprint{};
    /// Empty once it has expired.
    std::optional<std::string> sealedAnswer;
};

std::optional<SpentForm> findSpentForm(Connection& db, const Hash& digest, Instant now);
void insertSpentForm(Connection& db, const Hash& digest, const SpentForm& form, Instant answerUntil);
/// Erases a bounded number, and leaves their tokens spent; call it until it returns 0.
std::int64_t eraseExpiredAnswers(Connection& db, Instant now);

} // namespace counterfoil::store
