#pragma once

#include "core/posting/book.h"
#include "server/api/snapshot_rows.h"
#include "server/http/message.h"

#include <deque>

namespace counterfoil::api {

/// A merchant's reading of one voucher, account or item.
struct Lookup {
    /// Runs once the snapshot has ended, and must not block.
    using Sequel = std::function<void()>;

    KeyId key;
    Subject subject;
    /// What it throws is the answer.
    std::function<Sequel(SnapshotRows&)> read;
    http::Reply reply;
    /// Has it read from a snapshot of its own.
    Sequel passOn;
};

/// Answers all the lookups that are waiting from one snapshot, as the writer commits in groups. The snapshot begins
/// after the last of them arrived. Whatever is out of the ordinary is passed on: a revoked key, a subject that is
/// missing, large or damaged, and a lookup that needs queries of its own or for which there is no room.
class Lookups {
public:
    explicit Lookups(posting::Book& book) : book_(book) {}

    void add(Lookup lookup);

private:
    /// One reads while the other's answers are made. More would only make the groups smaller.
    static constexpr int mostReaders = 2;

    /// Empty when nothing waits, which ends that reader.
    std::vector<Lookup> takeGroup();
    void answer(const std::vector<Lookup>& group);

    posting::Book& book_;
    std::mutex mutex_;
    std::deque<Lookup> waiting_;
    int readers_ = 0;
    /// Last, since its threads use the rest.
    posting::Pool pool_{mostReaders};
};

} // namespace counterfoil::api
