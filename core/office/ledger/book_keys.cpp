#include "core/office/ledger/book_keys.h"

#include "core/crypto/cipher.h"
#include "core/crypto/hmac.h"
#include "core/office/engine/deed.h"
#include "core/office/payments/channels.h"
#include "core/office/payments/webhooks.h"
#include "core/store/engine/key_prints.h"

namespace counterfoil::office {
namespace {

Hash printOfKey(const std::string& key) {
    return crypto::hmacSha256(key, "counterfoil-key-print");
}

bool opensSecret(const std::function<void()>& unseal) {
    try {
        unseal();
        return true;
    } catch (const std::runtime_error&) {
        return false;
    }
}

/// One secret that opens is enough, since the others may be from before an earlier loss.
bool fitsSealedSecrets(posting::Book& book, const SealingKey& key) {
    const UnreadableSecrets found = findUnreadableSecrets(book, key);
    return found.readable > 0 || (found.channels.empty() && found.webhooks.empty());
}

} // namespace

std::vector<std::string> lostKeys(posting::Book& book, const backup::Keys& held) {
    const store::KeyPrints prints = book.withConnection(store::readKeyPrints);
    const auto sealing = held.find(std::string(sealingKeyName));
    const bool unsealable =
        !prints.contains(std::string(sealingKeyName)) &&
        !fitsSealedSecrets(
            book, SealingKey(sealing != held.end() ? sealing->second : std::string(crypto::aesKeyBytes, '\0')));
    const auto isLost = [&](const std::string& name) {
        const auto key = held.find(name);
        if (const auto print = prints.find(name); print != prints.end()) {
            return key == held.end() || printOfKey(key->second) != print->second;
        }
        if (key == held.end()) {
            return (name == sealingKeyName && unsealable) || book.withConnection(store::wasEverServed);
        }
        // A key that lies beside another book's is taken for that book's too.
        return unsealable && sealing != held.end();
    };
    std::vector<std::string> lost(bookKeyNames.begin(), bookKeyNames.end());
    std::erase_if(lost, std::not_fn(isLost));
    return lost;
}

void rememberKeys(posting::Book& book, const backup::Keys& keys) {
    book.withConnection([&](store::Connection& db) {
        const store::KeyPrints prints = store::readKeyPrints(db);
        for (const auto& [name, key] : keys) {
            if (!prints.contains(name)) {
                store::addKeyPrint(db, name, printOfKey(key));
            }
        }
    });
}

void replaceKeys(posting::Book& book, const Actor& actor, const backup::Keys& keys) {
    perform(book, actor, [&](const Deed& deed) {
        deed.actor.require(Permission::Administer);
        for (const auto& [name, key] : keys) {
            store::deleteKeyPrint(deed.db(), name);
            store::addKeyPrint(deed.db(), name, printOfKey(key));
            deed.log("book_key_replaced", name);
        }
    });
}

UnreadableSecrets findUnreadableSecrets(posting::Book& book, const SealingKey& key) {
    return book.withConnection([&](store::Connection& db) {
        UnreadableSecrets found;
        const auto channels = [&](const Filter& filter) { return store::listChannels(db, filter); };
        store::forEachPage({}, channels, [&](const std::vector<store::StoredChannel>& page) {
            for (const store::StoredChannel& channel : page) {
                if (opensSecret([&] { unsealChannel(channel, key); })) {
                    ++found.readable;
                } else {
                    found.channels.push_back(channel.name);
                }
            }
        });
        const auto webhooks = [&](const Filter& filter) { return store::listWebhooks(db, std::nullopt, filter); };
        store::forEachPage({}, webhooks, [&](const std::vector<store::Webhook>& page) {
            for (const store::Webhook& webhook : page) {
                if (opensSecret([&] { unsealWebhook(webhook, key); })) {
                    ++found.readable;
                } else {
                    found.webhooks.push_back(webhook.merchantCode);
                }
            }
        });
        return found;
    });
}

} // namespace counterfoil::office
