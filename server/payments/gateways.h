#pragma once

#include "core/channels/channel.h"
#include "core/office/engine/secrets.h"
#include "core/posting/book.h"
#include "core/store/payments/channels.h"
#include "server/outbound/client.h"
#include "server/payments/clearances.h"

#include <mutex>

namespace counterfoil::payments {

/// So that a silent provider cannot take every thread. One merchant's half is enough for 500 calls a second that take
/// half a second each.
inline constexpr int maxCallsPerChannel = 512;

/// A book with the means to reach its providers and webhooks. Safe to use from any thread.
class Gateways {
public:
    /// Parsing a channel's keys takes longer than the rest of a callback.
    struct Known {
        std::string sealedSecrets;
        std::shared_ptr<const channels::Channel> channel;
    };

    Gateways(posting::Book& book, office::SealingKey key) : book_(book), key_(std::move(key)) {}

    /// As its settings are now; null if there is no such channel.
    std::shared_ptr<const channels::Channel> channel(const ChannelName& name);
    std::shared_ptr<const channels::Channel> channel(const store::StoredChannel& stored);
    /// As channel() last found it, which may be out of date. Its `channel` is null if it has not.
    Known remembered(const ChannelName& name);

    /// A place among the calls that merchants are waiting for from one provider; null if there is none for this
    /// merchant. Half of the places are kept for merchants that have few.
    std::shared_ptr<void> admit(const ChannelName& name, MerchantId merchant);

    Clearances& clearances() { return clearances_; }
    posting::Book& book() const { return book_; }
    const office::SealingKey& key() const { return key_; }

private:
    posting::Book& book_;
    office::SealingKey key_;
    Clearances clearances_;
    std::mutex mutex_;
    std::unordered_map<ChannelName, Known> known_;
    /// Whose the calls under way are. A call owns its pointer.
    std::unordered_map<ChannelName, std::vector<std::weak_ptr<MerchantId>>> calls_;
};

/// Only the operator can set a provider's address, so it need not be a public one.
inline constexpr outbound::Policy providerPolicy{.screen = nullptr};

} // namespace counterfoil::payments
