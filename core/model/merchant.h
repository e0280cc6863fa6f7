#pragma once

#include "core/model/terms.h"
#include "core/values/ids.h"
#include "core/values/time.h"

namespace counterfoil {

struct Merchant {
    MerchantId id;
    MerchantCode code;
    /// The fee on each paid order, in hundredths of a percent.
    int feeBps = 0;
    bool frozen = false;
    OrderTerms terms;

    Fee feeAt(const ChannelName& channel) const;
};

enum class KeyAccess { Full, ReadOnly };

/// What is kept of a merchant's API key, besides its digest.
struct MerchantKey {
    KeyId id;
    MerchantId merchant;
    /// The key's first characters, by which people tell keys apart.
    std::string hint;
    Instant createdAt;
    std::optional<Instant> revokedAt;
    /// It never changes.
    KeyAccess access = KeyAccess::Full;
};

} // namespace counterfoil
