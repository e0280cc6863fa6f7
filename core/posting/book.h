#pragma once

#include "core/posting/side_transaction.h"
#include "core/posting/submission.h"
#include "core/posting/writer.h"
#include "core/store/ledger/head.h"

#include <QSemaphore>

namespace counterfoil::posting {

/// An open book: the way to read it and the way to change it. Safe to use from any thread, except that the calls which
/// wait must not be made from inside a change, which has its Group to work with.
class Book {
public:
    /// Makes the tables and first rows, unless they are there.
    static void create(const store::Address& address, Zone zone, Currency currency, Date start);
    /// Applies pending migrations. Throws a Failure if there is no book, or its schema is newer.
    explicit Book(store::Address address, CacheSizes caches = CacheSizes());

    const BookInfo& info() const { return info_; }
    const store::Address& address() const { return address_; }
    const Statistics& statistics() const { return writer_.statistics(); }
    /// What is queued for the writer.
    Load waiting() { return writer_.waiting(); }

    /// Queues a change. Throws a Failure if the queue is full.
    void submit(Change change) { writer_.submit(std::move(change)); }
    /// Throws as submit would for a change of that size, before the work of making it is spent.
    void requireRoom(MerchantId merchant, Load wanted) { writer_.requireRoom(merchant, wanted); }
    /// Queues a change, waits for its commit, and throws what ended it. Change::done may be left empty.
    void submitAndWait(Change change);
    /// Waits for the commit.
    std::vector<Outcome> post(Submission submission);
    Outcome post(rules::Request request, Caller caller);

    /// Runs work(Group&) in a transaction of its own, where it may change any table, and returns its result after the
    /// commit. An exception rolls all of it back. It may be run more than once.
    template <class Work>
    auto transact(Work work) {
        return resultOf<Group&>(work, [&](const auto& call) { transactAlone(call); });
    }

    /// As transact, for a change with many rows. work(SideTransaction&) runs on this thread while posting goes on,
    /// until it locks the head. From then on it must not wait for the writer.
    /// No change of the writer's may lock the same rows, or it would wait for them with the head held.
    template <class Work>
    auto transactBeside(Work work) {
        return resultOf<SideTransaction&>(work, [&](const auto& call) { runBeside(call); });
    }

    /// Runs work(store::Snapshot&) on one state of the book, all of which is on disk. It never blocks the writer.
    template <class Work>
    auto read(Work work) {
        return resultOf<store::Snapshot&>(work, [&](const auto& call) { readSnapshot(call); });
    }

    /// Lends work(store::Connection&) a live connection, for tables that are not part of the book, such as leases.
    /// What it reads of the book may not be on disk yet.
    template <class Work>
    auto withConnection(Work work) {
        return resultOf<store::Connection&>(work, [&](const auto& call) { lend(store::ping, call); });
    }

private:
    using ConnectionWork = std::function<void(store::Connection&)>;

    template <class Argument, class Work, class Run>
    static auto resultOf(Work& work, Run run) {
        using Result = std::invoke_result_t<Work&, Argument>;
        if constexpr (std::is_void_v<Result>) {
            run(std::ref(work));
        } else {
            std::optional<Result> result;
            run([&](Argument argument) { result.emplace(work(argument)); });
            return std::move(*result);
        }
    }

    void transactAlone(const std::function<void(Group&)>& work);
    void runBeside(const std::function<void(SideTransaction&)>& work);
    void readSnapshot(const std::function<void(store::Snapshot&)>& work);
    /// `begin` is tried again on a new connection if an idle one has died.
    void lend(const ConnectionWork& begin, const ConnectionWork& work);
    std::unique_ptr<store::Connection> takeIdle();

    /// Hundreds of threads may wait for providers, and a database takes only 151 connections unless it is told
    /// otherwise.
    static constexpr int mostBorrowers = 32;

    store::Address address_;
    BookInfo info_;
    QSemaphore borrowers_{mostBorrowers};
    std::mutex idleMutex_;
    std::vector<std::unique_ptr<store::Connection>> idle_;
    Durability durability_;
    Writer writer_;
};

} // namespace counterfoil::posting
