#include "core/posting/writer.h"

#include "core/store/ledger/head.h"
#include "core/values/message.h"

#include <QLoggingCategory>

namespace counterfoil::posting {
namespace {

Q_LOGGING_CATEGORY(writerLog, "counterfoil.writer")

using Cause = store::DatabaseError::Cause;

Setback setbackOf(const store::DatabaseError& error, bool commitSent) {
    if (commitSent && error.cause() == Cause::Disconnected) {
        return Setback::LostCommit;
    }
    if (error.transient()) {
        return Setback::Passing;
    }
    return error.cause() == Cause::DuplicateKey ? Setback::DuplicateKey : Setback::Lasting;
}

template <class Element>
void appendAll(std::vector<Element>& to, const std::vector<Element>& from) {
    to.insert(to.end(), from.begin(), from.end());
}

void readAhead(Group& group, std::span<Change> changes, Try how) {
    rules::Needs needs;
    std::vector<VoucherKey> keys;
    for (const Change& change : changes) {
        appendAll(needs.accounts, change.needs.accounts);
        appendAll(needs.items, change.needs.items);
        appendAll(needs.originals, change.needs.originals);
        appendAll(needs.numbers, change.needs.numbers);
        if (!how.unchecked) {
            appendAll(keys, change.keys);
        }
    }
    group.rows().readVouchers(keys);
    group.rows().readAhead(std::move(needs));
}

std::exception_ptr runChange(Group& group, const Change& change, Try how) {
    const Group::Savepoint savepoint = group.savepoint();
    try {
        if (change.caller.key && !group.rows().keyIsLive(*change.caller.key)) {
            throw Failure(Code::Unauthorized, "This API key has been revoked.");
        }
        change.run(group, how);
        return nullptr;
    } catch (const store::DatabaseError&) {
        throw;
    } catch (...) {
        if (change.alone) {
            throw;
        }
        group.rollBackTo(savepoint);
        return std::current_exception();
    }
}

/// Returns each change's own exception, if it had one.
std::vector<std::exception_ptr> runChanges(Group& group, std::span<Change> changes, Try how) {
    readAhead(group, changes, how);
    std::vector<std::exception_ptr> errors;
    errors.reserve(changes.size());
    for (const Change& change : changes) {
        errors.push_back(runChange(group, change, how));
    }
    return errors;
}

std::exception_ptr unavailable() {
    return std::make_exception_ptr(Failure(
        Code::Unavailable,
        Message::of(
            "The database did not confirm the change, so its outcome is unknown. Send the same request again.")));
}

} // namespace

Writer::Writer(store::Address address, const BookInfo& book, CacheSizes caches)
    : book_(book), wire_(std::move(address)), rows_(wire_, caches), thread_([this] { serve(); }) {}

Writer::~Writer() {
    queue_.close();
    thread_.join();
}

void Writer::serve() {
    for (; !queue_.isDrained(); land(1)) {
        // Taken any sooner, a group would only wait its turn, ahead of requests that could have joined or passed it.
        wire_.awaitHalfway();
        std::vector<Change> changes = queue_.takeGroup();
        if (!changes.empty() && outlook_.mayRunAhead() && !changes.front().alone && !rows_.wantsClearing()) {
            runAhead(changes);
        }
        if (changes.empty()) {
            continue;
        }
        if (!land(0)) {
            giveUp(changes);
            continue;
        }
        if (!outlook_.head()) {
            abandonTry();
        }
        commitWithRetries(changes, outlook_.firstTry());
    }
    land(0);
}

void Writer::runAhead(std::vector<Change>& changes) {
    const auto flight = std::make_shared<Flight>();
    Shipment transaction;
    try {
        Group& group = flight->group.emplace(wire_, book_, rows_, outlook_.head().value());
        flight->errors = runChanges(group, changes, outlook_.firstTry());
        store::Script script(transaction.roundTrips);
        store::begin(script);
        transaction.halfway = group.write(script);
        store::commit(script);
        script.run();
    } catch (...) {
        // It may come of reading without the lock, so only a try with the lock can tell.
        rows_.undoTo(0);
        outlook_.forgetHead();
        return;
    }
    seal(*flight->group);
    flight->changes = std::exchange(changes, {});
    flight->landed = wire_.send(std::move(transaction), [this, &sent = *flight](bool done) {
        done ? committed(*sent.group, sent.changes, std::move(sent.errors)) : queue_.wake();
    });
    flights_.push_back(flight);
}

bool Writer::land(std::size_t mayRemain) {
    Try how;
    try {
        for (; flights_.size() > mayRemain || (!flights_.empty() && isReady(flights_.front()->landed));
             flights_.pop_front()) {
            flights_.front()->landed.get();
            rows_.confirmGroup();
        }
        return true;
    } catch (const store::DatabaseError& error) {
        how.afterLostCommit = error.cause() == Cause::Disconnected;
    } catch (...) {
        how.afterLostCommit = true;
    }
    abandonTry();
    std::vector<Change> changes;
    for (const auto& flight : std::exchange(flights_, {})) {
        std::ranges::move(flight->changes, std::back_inserter(changes));
    }
    return commitWithRetries(changes, how);
}

bool Writer::commitWithRetries(std::span<Change> changes, Try how) {
    const auto start = std::chrono::steady_clock::now();
    Retry retry(how, changes.size(), changes.front().alone);
    while (std::optional<FailedTry> failed = tryLocked(changes, retry.how())) {
        switch (retry.after(failed->setback, std::chrono::steady_clock::now() - start)) {
        case Remedy::Rerun:
            std::this_thread::sleep_for(retry.pause());
            break;
        case Remedy::Split: {
            const bool reached = commitWithRetries(changes.first(changes.size() / 2), retry.how());
            return commitWithRetries(changes.subspan(changes.size() / 2), retry.how()) && reached;
        }
        case Remedy::Fail: {
            std::vector<std::exception_ptr> error;
            error.push_back(onceDurable(std::move(failed->error)));
            finish(changes, std::move(error));
            return true;
        }
        case Remedy::GiveUp: {
            qCWarning(writerLog) << "Gave up on a group:" << failed->cause.c_str();
            // What queued up meanwhile has waited as long, and would only wait as long again. It is taken before
            // anyone is answered, so that no retry is among it.
            std::vector<Change> waiting = queue_.takeAll();
            giveUp(changes);
            giveUp(waiting);
            return false;
        }
        }
    }
    return true;
}

std::optional<Writer::FailedTry> Writer::tryLocked(std::span<Change> changes, Try how) {
    bool commitSent = false;
    try {
        store::Connection& db = wire_.settled();
        const Head found = store::beginWrite(db);
        outlook_.locked(found.version != durableVersion());
        Group group(wire_, book_, rows_, found);
        std::vector<std::exception_ptr> errors = runChanges(group, changes, how);
        store::Script script(db);
        group.write(script);
        script.run();
        commitSent = true;
        store::commit(db);
        seal(group);
        rows_.confirmGroup();
        committed(group, changes, std::move(errors));
        return std::nullopt;
    } catch (const store::DatabaseError& error) {
        abandonTry();
        return FailedTry{setbackOf(error, commitSent), std::current_exception(), error.what()};
    } catch (...) {
        abandonTry();
        return FailedTry{Setback::Lasting, std::current_exception()};
    }
}

std::exception_ptr Writer::onceDurable(std::exception_ptr refusal) {
    if (outlook_.lastLockSawRival() && tryLocked({}, {}).has_value()) {
        return unavailable();
    }
    return refusal;
}

void Writer::seal(Group& group) {
    outlook_.sealed(group.head(), group.hasAttempts());
    rows_.sealGroup(group.head().version);
}

void Writer::committed(Group& group, std::span<Change> changes, std::vector<std::exception_ptr> errors) {
    durableVersion_ = group.head().version;
    group.countInto(statistics_);
    finish(changes, std::move(errors));
}

void Writer::finish(std::span<Change> changes, std::vector<std::exception_ptr> errors) {
    std::vector ended(std::make_move_iterator(changes.begin()), std::make_move_iterator(changes.end()));
    finisher_.start([ended = std::move(ended), errors = std::move(errors)]() mutable {
        for (std::size_t at = 0; at < ended.size(); ++at) {
            ended[at].done(std::move(errors[at]));
        }
    });
}

void Writer::giveUp(std::span<Change> changes) {
    std::vector<std::exception_ptr> errors(changes.size());
    std::ranges::generate(errors, unavailable);
    finish(changes, std::move(errors));
}

void Writer::abandonTry() {
    rows_.undoGroups();
    outlook_.forgetHead();
    if (!wire_.recover()) {
        // The database may have been restarted or replaced, so its versions say nothing about what was read before.
        rows_.distrust();
    }
}

} // namespace counterfoil::posting
