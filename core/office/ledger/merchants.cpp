#include "core/office/ledger/merchants.h"

#include "core/crypto/digest.h"
#include "core/store/ledger/merchants.h"
#include "core/values/message.h"

#include <algorithm>

namespace counterfoil::office {
namespace {

constexpr std::string_view keyPrefix = "cfk_";
constexpr std::size_t keyBytes = 24;

IssuedKey newKey(const Deed& deed, const Merchant& merchant, KeyAccess access) {
    std::string secret = std::string(keyPrefix) + toHex(crypto::randomBytes(keyBytes));
    const MerchantKey key{.merchant = merchant.id,
                          .hint = secret.substr(0, keyPrefix.size() + 4),
                          .createdAt = deed.group.now(),
                          .access = access};
    const KeyId id = store::insertKey(deed.db(), key, digestOfKey(secret).value());
    deed.log("key_issued", merchant.code.value, {{"key_id", id.value}});
    return {id, std::move(secret), access};
}

void endKey(const Deed& deed, const Merchant& merchant, const MerchantKey& key) {
    if (!key.revokedAt) {
        store::revokeKey(deed.db(), key.id, deed.group.now());
        deed.log("key_revoked", merchant.code.value, {{"key_id", key.id.value}});
    }
}

} // namespace

IssuedKey addMerchant(const Deed& deed, const MerchantCode& code, std::int64_t feeBps) {
    deed.requireApproved(Permission::Administer);
    requireName(Message::of("A merchant's code"), code.value);
    if (store::findMerchant(deed.db(), code)) {
        throw Failure(Code::AlreadyExists, Message::of("There is a merchant %1 already.", quote(code.value)));
    }
    const Merchant merchant = store::insertMerchant(deed.db(), code, checkedFee(feeBps));
    deed.group.openAccount({.key = balanceAccountOf(merchant.id), .currency = deed.group.book().currency});
    if (feeBps != 0) {
        deed.recordSetting(Setting::Fee, code.value, feeBps);
    }
    deed.log("merchant_added", code.value, {{"fee_bps", feeBps}});
    return newKey(deed, merchant, KeyAccess::Full);
}

int checkedFee(std::int64_t feeBps) {
    if (feeBps < 0 || feeBps > maxFeeBps) {
        throw Failure(Code::InvalidRequest, Message::of("A fee is from 0 to %1 basis points.", maxFeeBps));
    }
    return static_cast<int>(feeBps);
}

std::vector<Merchant> listMerchants(posting::Book& book, const Actor& actor) {
    actor.require(Permission::Read);
    return book.read([](store::Snapshot& snapshot) {
        std::vector<Merchant> merchants;
        store::forEachPage(
            {}, [&](const Filter& filter) { return store::listMerchants(snapshot.db, filter); },
            [&](const auto& page) { merchants.insert(merchants.end(), page.begin(), page.end()); });
        return merchants;
    });
}

KeyIssue KeyIssue::among(const std::vector<MerchantKey>& keys, OlderKeys olderKeys, KeyAccess asked) {
    const auto onlyReads = [](const MerchantKey& key) { return key.access == KeyAccess::ReadOnly; };
    KeyIssue issue{asked};
    std::ranges::copy_if(keys, std::back_inserter(issue.revoked), [&](const MerchantKey& key) {
        return olderKeys == OlderKeys::Revoke && !key.revokedAt && (asked == KeyAccess::Full || onlyReads(key));
    });
    if (!issue.revoked.empty() && std::ranges::all_of(issue.revoked, onlyReads)) {
        issue.access = KeyAccess::ReadOnly;
    }
    return issue;
}

IssuedKey issueKey(const Deed& deed, const MerchantCode& code, OlderKeys olderKeys, KeyAccess asked) {
    deed.requireApproved(Permission::Administer);
    const Merchant merchant = store::requireMerchant(deed.db(), code);
    const std::vector<MerchantKey> keys = store::keysOf(deed.db(), merchant.id);
    const KeyIssue issue = KeyIssue::among(keys, olderKeys, asked);
    const auto live = std::ranges::count_if(keys, [](const MerchantKey& key) { return !key.revokedAt; });
    if (issue.revoked.empty() && live >= maxLiveKeys) {
        throw Failure(Code::WrongState,
                      Message::of("A merchant may have %1 keys at once; revoke one first.", maxLiveKeys));
    }
    std::vector<KeyId> revokedReadOnly;
    for (const MerchantKey& key : issue.revoked) {
        endKey(deed, merchant, key);
        if (key.access == KeyAccess::ReadOnly) {
            revokedReadOnly.push_back(key.id);
        }
    }
    IssuedKey issued = newKey(deed, merchant, issue.access);
    issued.revokedReadOnly = std::move(revokedReadOnly);
    return issued;
}

void revokeKey(const Deed& deed, const MerchantCode& code, KeyId key) {
    deed.actor.require(Permission::Administer);
    const Merchant merchant = store::requireMerchant(deed.db(), code);
    const std::vector<MerchantKey> keys = store::keysOf(deed.db(), merchant.id);
    const auto found = std::ranges::find(keys, key, &MerchantKey::id);
    if (found == keys.end()) {
        throw Failure(Code::NotFound, Message::of("Merchant %1 has no key %2.", quote(code.value), key.value));
    }
    endKey(deed, merchant, *found);
}

std::vector<MerchantKey> listKeys(posting::Book& book, const Actor& actor, const MerchantCode& code) {
    actor.require(Permission::Administer);
    return book.read([&](store::Snapshot& snapshot) {
        return store::keysOf(snapshot.db, store::requireMerchant(snapshot.db, code).id);
    });
}

std::optional<Hash> digestOfKey(std::string_view secret) {
    // A key is 192 random bits, so unlike a password it needs no slow hash.
    const bool wellFormed = secret.starts_with(keyPrefix) && secret.size() == keyPrefix.size() + 2 * keyBytes;
    return wellFormed ? std::optional(crypto::sha256(secret)) : std::nullopt;
}

} // namespace counterfoil::office
