#pragma once

#include "core/backup/backup_file.h"
#include "core/office/engine/actor.h"
#include "core/office/engine/secrets.h"
#include "core/office/ledger/documents.h"

// The keys that a book's data folders hold for it. The book keeps a print of each, from the first time one is needed.
namespace counterfoil::office {

inline constexpr std::array bookKeyNames{sealingKeyName, packKeyName};

/// The names of the keys that the book relies on, and that `held` lacks or has another key under. A book from before
/// the prints is judged by what is sealed in it, and by whether it has been served.
std::vector<std::string> lostKeys(posting::Book& book, const backup::Keys& held);

/// Takes prints of those that have none.
void rememberKeys(posting::Book& book, const backup::Keys& keys);

/// Makes these the book's keys, in place of lost ones.
void replaceKeys(posting::Book& book, const Actor& actor, const backup::Keys& keys);

/// Whose secrets were sealed under another key, and so must be set again.
struct UnreadableSecrets {
    std::vector<ChannelName> channels;
    std::vector<MerchantCode> webhooks;
    /// How many others can be read.
    int readable = 0;
};

UnreadableSecrets findUnreadableSecrets(posting::Book& book, const SealingKey& key);

} // namespace counterfoil::office
