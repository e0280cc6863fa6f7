#pragma once

#include "core/office/engine/deed.h"

namespace counterfoil::office {

/// A new API key. Only its digest is stored, so this is the one time that the secret is known.
struct IssuedKey {
    KeyId id;
    std::string secret;
    KeyAccess access = KeyAccess::Full;
    /// The read-only keys that it revoked, whose holders must not be handed a full one in their place.
    std::vector<KeyId> revokedReadOnly;
};

/// Opens the merchant's `balance` account and issues its first key.
IssuedKey addMerchant(const Deed& deed, const MerchantCode& code, std::int64_t feeBps);
/// Throws the Failure `invalid_request` unless it is a rate.
int checkedFee(std::int64_t feeBps);
std::vector<Merchant> listMerchants(posting::Book& book, const Actor& actor);

enum class OlderKeys { Keep, Revoke };

inline constexpr int maxLiveKeys = 20;

/// What issuing a key comes to, given the merchant's keys.
struct KeyIssue {
    KeyAccess access;
    std::vector<MerchantKey> revoked;

    /// A read-only key replaces only read-only ones. One that replaces none but those is read-only, whatever was asked.
    static KeyIssue among(const std::vector<MerchantKey>& keys, OlderKeys olderKeys, KeyAccess asked);
};

IssuedKey issueKey(const Deed& deed, const MerchantCode& code, OlderKeys olderKeys, KeyAccess asked);
/// The key stops working on every server before this returns.
void revokeKey(const Deed& deed, const MerchantCode& code, KeyId key);
std::vector<MerchantKey> listKeys(posting::Book& book, const Actor& actor, const MerchantCode& code);

/// What is stored for an API key; empty if the text does not even look like one.
std::optional<Hash> digestOfKey(std::string_view secret);

} // namespace counterfoil::office
