#pragma once

#include "core/model/json.h"
#include "core/values/time.h"

#include <vector>

namespace counterfoil {

/// A key or secret that has been replaced, and still counts for a time.
struct RetiredKey {
    /// Empty unless the provider names its keys.
    std::string id;
    std::string text;
    Instant until;
};

/// How long a secret still counts after it is replaced.
inline constexpr std::chrono::hours secretOverlap(24);
inline constexpr std::size_t mostRetiredKeys = 8;

/// Adds a key, and drops those whose time is over and the earliest past mostRetiredKeys.
void retire(std::vector<RetiredKey>& retired, RetiredKey key);

/// The present secret, and then the retired ones that still count.
std::vector<std::string> secretsInForce(const std::string& present, const std::vector<RetiredKey>& retired);

json::array toJson(const std::vector<RetiredKey>& retired);
std::vector<RetiredKey> retiredKeysFromJson(const json::value& value);

} // namespace counterfoil
