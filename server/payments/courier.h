#pragma once

#include "core/store/payments/outbox.h"
#include "core/store/payments/tracked.h"
#include "server/payments/gateways.h"

#include <span>

namespace counterfoil::payments {

/// Every wait before a further try is a multiple of this.
using FirstRetry = std::chrono::milliseconds;
inline constexpr FirstRetry usualFirstRetry = std::chrono::seconds(5);

/// How many times FirstRetry to wait after this many tries; empty to give up.
std::optional<int> usualPauseAfter(int tries);

/// Carries the messages of one lane, on one thread.
class Courier {
public:
    virtual ~Courier() = default;

    /// What a try came to. An exception is one that is to be made again.
    struct Result {
        enum class Next {
            Done,
            /// After pauseAfter, which may give up.
            TryAgain,
            /// Nothing went wrong, but the matter has not ended: the message comes due again after `pause`.
            Watch,
            GiveUp,
            /// A fault on this side, such as a wrong key, kept it from being made. It does not count as a try.
            NotTried,
        };

        Next next = Next::Done;
        /// For staff.
        Message note;
        /// A multiple of FirstRetry.
        int pause = 0;
        /// The other side has asked that nothing be sent to it before this.
        std::optional<Instant> restUntil;
    };

    using Next = Result::Next;

    virtual Result carry(const OutboxMessage& message, const store::Tracked& about) = 0;
    virtual std::optional<int> pauseAfter(int tries) const { return usualPauseAfter(tries); }
};

/// The message as a try leaves it. `pause` is the one to take if it is to be tried again.
store::Tried afterTry(OutboxMessage message, const Courier::Result& result, std::optional<int> pause,
                      FirstRetry firstRetry);

/// As store::passOverDamage. Returns the messages whose vouchers cannot be read, put off.
std::vector<store::Tried> readAllThatCanBe(std::span<const OutboxMessage> messages, FirstRetry firstRetry,
                                           const std::function<void(std::span<const OutboxMessage>)>& read);

/// A courier to a channel's provider.
class ProviderCourier : public Courier {
public:
    ProviderCourier(Gateways& gateways, const ChannelName& name, std::stop_token stop)
        : ledger(gateways.book()), channelName(name), channel(gateways.channel(name)),
          client(providerPolicy, std::move(stop)) {}

protected:
    /// Waits for the commit.
    void book(ProviderEvent event) const;

    posting::Book& ledger;
    ChannelName channelName;
    std::shared_ptr<const channels::Channel> channel;
    outbound::Client client;
};

// Each is defined in the file of its name.
std::unique_ptr<Courier> refundCourier(Gateways& gateways, const ChannelName& channel, std::stop_token stop);
std::unique_ptr<Courier> tradeCourier(Gateways& gateways, const ChannelName& channel, std::stop_token stop);

std::unique_ptr<Courier> courierFor(Gateways& gateways, const Lane& lane, std::stop_token stop);

} // namespace counterfoil::payments
