#include "core/store/payments/outbox.h"

#include "core/store/archive/removal.h"

#include <map>

namespace counterfoil::store {
namespace {

constexpr std::size_t noteBytes = 1024;
constexpr SqlText selectMessages = "SELECT topic, lane, seq, state, due_at, tries, last_note FROM outbox ";
constexpr SqlText outboxColumns = "outbox (topic, seq, lane, state, due_at)";

OutboxMessage readMessage(Result& row) {
    OutboxMessage message;
    row.read(message.lane.topic, message.lane.name, message.seq);
    message.state = storedAs<OutboxState>(row.take<std::string>());
    row.read(message.dueAt, message.tries);
    message.note = Message::fromStored(row.take<std::string>());
    return message;
}

Sql isPostdated() {
    return Sql("topic IN (?, ?) AND state = 'pending' AND tries = 0 AND due_at > ?", topics::refund, topics::webhook,
               now());
}

} // namespace

void updateOutbox(Script& script, const std::vector<Posted>& vouchers) {
    // The clock that will be asked whether they are due; the book's time can be ahead of it.
    const Instant at = now();
    BulkInsert sent(script, Sql(outboxColumns));
    std::map<std::string_view, std::vector<Seq>> hastened;
    std::map<std::pair<std::string_view, std::string_view>, std::vector<Seq>> finished;
    for (const Posted& posted : vouchers) {
        for (const auto& [act, topic, seq, lane] : posted.outbox) {
            if (act == OutboxChange::Act::Send) {
                sent.row(topic, seq, lane, wordOf(OutboxState::Pending), at);
            } else if (act == OutboxChange::Act::Hasten) {
                hastened[topic].push_back(seq);
            } else {
                finished[{topic, lane}].push_back(seq);
            }
        }
    }
    sent.finish();
    const auto update = [&](const Sql& change, const Sql& which, const std::vector<Seq>& seqs) {
        forEachChunk(seqs, [&](std::span<const Seq> some) {
            script.add(Sql("UPDATE outbox FORCE INDEX (PRIMARY) SET ? WHERE ? AND seq IN (?) AND due_at IS NOT NULL",
                           change, which, some));
        });
    };
    for (const auto& [lane, seqs] : finished) {
        update(Sql("state = 'done', due_at = NULL"), Sql("topic = ? AND lane = ?", lane.first, lane.second), seqs);
    }
    for (const auto& [topic, seqs] : hastened) {
        update(Sql("due_at = ?", at), Sql("topic = ?", topic), seqs);
    }
}

Sql enqueuing(const Lane& lane, Seq seq, Instant dueAt, const Sql& onlyIf) {
    return Sql("INSERT INTO ? SELECT ?, ?, ?, 'pending', ? FROM DUAL WHERE ? "
               "ON DUPLICATE KEY UPDATE state = 'pending', due_at = ?, tries = 0",
               Sql(outboxColumns), lane.topic, seq, lane.name, dueAt, onlyIf, dueAt);
}

void enqueue(Connection& db, const Lane& lane, Seq seq, Instant dueAt) {
    db.execute(enqueuing(lane, seq, dueAt, Sql("TRUE")));
}

void hastenLane(Connection& db, const Lane& lane) {
    const Instant at = now();
    db.execute(
        Sql("UPDATE outbox SET due_at = ? WHERE topic = ? AND lane = ? AND due_at > ?", at, lane.topic, lane.name, at));
    removeRows(db, "resting_lanes", Sql("topic = ? AND lane = ?", lane.topic, lane.name));
}

bool hasPostdatedMessages(Connection& db) {
    // The book's time never runs back, so it shows at no cost whether any clock has been ahead of this one.
    return db.query(Sql("SELECT 1 FROM head WHERE last_time > ?", now())).next() &&
           db.query(Sql("SELECT 1 FROM outbox FORCE INDEX (by_state) WHERE ? LIMIT 1", isPostdated())).next();
}

void hastenPostdatedMessages(Connection& db) {
    db.execute(Sql("UPDATE outbox FORCE INDEX (by_state) SET due_at = ? WHERE ?", now(), isPostdated()));
}

std::int64_t reviveLane(Connection& db, const Lane& lane) {
    return db.execute(Sql("UPDATE outbox FORCE INDEX (by_state) SET state = 'pending', due_at = ?, tries = 0 "
                          "WHERE topic = ? AND state = 'failed' AND lane = ?",
                          now(), lane.topic, lane.name));
}

std::vector<Lane> dueLanes(Connection& db) {
    if (outboxIsPaused(db)) {
        return {};
    }
    // In this form the server reads one index entry for each lane, however long the backlog or the history.
    const Sql select(
        "SELECT topic, lane, MIN(due_at) FROM outbox FORCE INDEX (by_due) WHERE due_at > 0 AND due_at <= ? "
        "GROUP BY topic, lane ORDER BY 3",
        now());
    const auto readLane = [](Result& row) { return Lane{row.take<std::string>(), row.take<std::string>()}; };
    std::vector<Lane> lanes = db.all(select, readLane);
    if (!lanes.empty()) {
        for (const Lane& resting :
             db.all(Sql("SELECT topic, lane FROM resting_lanes WHERE ends_at > ?", now()), readLane)) {
            std::erase(lanes, resting);
        }
    }
    return lanes;
}

std::vector<OutboxMessage> dueMessages(Connection& db, const Lane& lane, int limit) {
    const Sql due("? FORCE INDEX (by_due) WHERE topic = ? AND lane = ? AND due_at <= ?", Sql(selectMessages),
                  lane.topic, lane.name, now());
    if (lane.topic == topics::webhook) {
        return db.all(Sql("? ORDER BY due_at, seq LIMIT ?", due, limit), readMessage);
    }
    // Only the two ends of a long queue are read. Whoever comes after another's flood is found at the far one.
    constexpr int fromEachEnd = 500;
    return db.all(
        Sql("SELECT o.* FROM ((? ORDER BY due_at, seq LIMIT ?) UNION (? ORDER BY due_at DESC, seq DESC LIMIT ?)) AS o "
            "STRAIGHT_JOIN vouchers v ON v.seq = o.seq "
            "ORDER BY ROW_NUMBER() OVER (PARTITION BY v.merchant_id ORDER BY o.due_at, o.seq), o.due_at, o.seq LIMIT ?",
            due, fromEachEnd, due, fromEachEnd, limit),
        readMessage);
}

std::int64_t countMessages(Connection& db, std::string_view topic, OutboxState state) {
    return db
        .value<std::int64_t>(Sql("SELECT COUNT(*) FROM outbox WHERE topic = ? AND state = ?", topic, wordOf(state)))
        .value();
}

std::optional<Instant> oldestPending(Connection& db, std::string_view topic) {
    return db.value<Instant>(Sql("SELECT posted_at FROM vouchers WHERE seq = "
                                 "(SELECT MIN(seq) FROM outbox WHERE topic = ? AND state = 'pending')",
                                 topic));
}

std::vector<OutboxMessage> findMessages(Connection& db, std::string_view topic, const std::vector<Seq>& vouchers) {
    return allMatches(db, Sql("? FORCE INDEX (PRIMARY) WHERE topic = ? AND seq IN ", Sql(selectMessages), topic),
                      vouchers, readMessage);
}

void recordTries(Connection& db, const std::vector<Tried>& tries) {
    // Messages that were queued together mostly end alike, and then share a statement.
    using Alike = std::tuple<Lane, Instant, OutboxState, std::optional<Instant>, int, std::string>;
    std::map<Alike, std::vector<Seq>> endedAlike;
    Script script(db);
    BulkInsert log(script, Sql("webhook_log (seq, at, delivered, note)"));
    std::pair<Message, std::string> lastNote;
    for (const auto& [message, wasDueAt, at, restUntil] : tries) {
        if (message.note != lastNote.first) {
            lastNote = {message.note, message.note.stored(noteBytes)};
        }
        const std::string& note = lastNote.second;
        endedAlike[{message.lane, wasDueAt, message.state, message.dueAt, message.tries, note}].push_back(message.seq);
        if (restUntil) {
            // Calls that were under way together may each have asked for a rest.
            script.add(Sql("INSERT INTO resting_lanes (topic, lane, ends_at) VALUES ? "
                           "ON DUPLICATE KEY UPDATE ends_at = GREATEST(ends_at, ?)",
                           std::tie(message.lane.topic, message.lane.name, *restUntil), *restUntil));
        }
        if (message.lane.topic == topics::webhook) {
            log.row(message.seq, at, int{message.state == OutboxState::Done}, note);
        }
    }
    log.finish();
    for (const auto& [alike, seqs] : endedAlike) {
        const auto& [lane, wasDueAt, state, dueAt, count, note] = alike;
        script.add(Sql("UPDATE outbox FORCE INDEX (PRIMARY) SET state = ?, due_at = ?, tries = ?, last_note = ? "
                       "WHERE topic = ? AND seq IN (?) AND lane = ? AND due_at = ?",
                       wordOf(state), dueAt, count, note, lane.topic, seqs, lane.name, wasDueAt));
    }
    script.run();
}

bool outboxIsPaused(Connection& db) {
    return db.query(Sql("SELECT id FROM outbox_pause")).next();
}

void pauseOutbox(Connection& db, bool paused) {
    if (paused) {
        db.execute(Sql("REPLACE INTO outbox_pause VALUES (1)"));
    } else {
        removeRows(db, "outbox_pause");
    }
}

} // namespace counterfoil::store
