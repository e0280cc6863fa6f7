#pragma once

#include "core/model/states.h"
#include "core/values/ids.h"
#include "core/values/message.h"
#include "core/values/time.h"

namespace counterfoil {

/// What a message in the outbox is for.
namespace topics {
/// Take a refund to its provider and follow it to its end.
inline constexpr std::string_view refund = "refund";
/// Ask a provider whether an order's trade was paid, and close it if not.
inline constexpr std::string_view trade = "trade";
/// Tell a merchant of a voucher that the platform made for it.
inline constexpr std::string_view webhook = "webhook";
} // namespace topics

/// Messages in one lane go to one place, so trouble there holds up no other lane.
struct Lane {
    std::string topic;
    /// A channel's name or, for webhooks, a merchant's code.
    std::string name;

    friend auto operator<=>(const Lane&, const Lane&) = default;
};

struct OutboxMessage {
    Lane lane;
    /// The voucher that it is about.
    Seq seq;
    OutboxState state = OutboxState::Pending;
    std::optional<Instant> dueAt;
    int tries = 0;
    /// How the last try went.
    Message note;
};

/// What a voucher does to the outbox.
struct OutboxChange {
    enum class Act {
        Send,
        /// Makes the pending messages of this topic and voucher due now, in every lane.
        Hasten,
        /// There is no need to send it any more.
        Finish,
    };

    Act act;
    std::string_view topic;
    Seq seq;
    std::string lane;
};

} // namespace counterfoil
