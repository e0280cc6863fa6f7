#pragma once

#include "core/model/voucher.h"
#include "core/store/engine/page.h"
#include "core/store/engine/script.h"

namespace counterfoil::store {

/// Applies new vouchers' changes to the outbox.
void updateOutbox(Script& script, const std::vector<Posted>& vouchers);

/// Adds a message or, if it is there in any state, makes it pending again with no tries.
void enqueue(Connection& db, const Lane& lane, Seq seq, Instant dueAt);
/// That statement, for a round trip with others.
Sql enqueuing(const Lane& lane, Seq seq, Instant dueAt, const Sql& onlyIf);
/// Makes a lane's pending messages due now, and ends its rest.
void hastenLane(Connection& db, const Lane& lane);
/// Whether refunds or webhooks wait for their first try because a clock that was ahead queued them.
bool hasPostdatedMessages(Connection& db);
void hastenPostdatedMessages(Connection& db);
/// Makes the messages that a lane has given up on pending again, and returns how many they are.
std::int64_t reviveLane(Connection& db, const Lane& lane);

/// The lanes that have a message due, the longest-waiting first. None that rests, and none while the outbox is paused.
std::vector<Lane> dueLanes(Connection& db);
/// The longest-waiting first, but the merchants that share a channel take turns.
std::vector<OutboxMessage> dueMessages(Connection& db, const Lane& lane, int limit);
std::int64_t countMessages(Connection& db, std::string_view topic, OutboxState state);
/// When the earliest voucher that has a pending message of this topic was posted.
std::optional<Instant> oldestPending(Connection& db, std::string_view topic);
/// Of any lane and state.
std::vector<OutboxMessage> findMessages(Connection& db, std::string_view topic, const std::vector<Seq>& vouchers);

/// A message as a try has left it.
struct Tried {
    OutboxMessage message;
    /// A voucher or a person may have changed the message meanwhile, which a wait must not undo.
    Instant wasDueAt;
    Instant at;
    /// The other side has asked not to be called before this.
    std::optional<Instant> restUntil;
};

/// Also rests lanes, and writes the delivery log of webhooks.
void recordTries(Connection& db, const std::vector<Tried>& tries);

bool outboxIsPaused(Connection& db);
void pauseOutbox(Connection& db, bool paused);

} // namespace counterfoil::store
