#include "server/api/lookups.h"

#include "core/store/engine/damaged_rows.h"
#include "core/store/ledger/merchants.h"
#include "server/api/answers.h"

#include <algorithm>

namespace counterfoil::api {
namespace {

constexpr std::size_t mostLookupsWaiting = 1024;
constexpr std::size_t mostLookupsInGroup = 256;
/// A reader is added only for this many, since a snapshot costs as much as several lookups.
constexpr std::size_t lookupsWorthAnotherReader = 32;

/// Call it while the error is being handled.
Lookup::Sequel afterError(const Lookup& lookup, const std::exception& error) {
    // The row may be another lookup's.
    if (store::mayBeDamage(error)) {
        return lookup.passOn;
    }
    return [&lookup, response = errorResponse(std::current_exception())] { lookup.reply(response); };
}

std::vector<Lookup::Sequel> sequelsOf(const std::vector<Lookup>& group, store::Snapshot& snapshot) {
    std::set<KeyId> keys;
    std::vector<Subject> subjects;
    for (const Lookup& lookup : group) {
        keys.insert(lookup.key);
        subjects.push_back(lookup.subject);
    }
    const std::set<KeyId> live = store::liveKeysAmong(snapshot.db, keys);
    SnapshotRows rows(snapshot);
    rows.readAhead(subjects);
    std::vector<Lookup::Sequel> sequels;
    for (const Lookup& lookup : group) {
        try {
            const bool isOrdinary = live.contains(lookup.key) && rows.holds(lookup.subject);
            sequels.push_back(isOrdinary ? lookup.read(rows) : lookup.passOn);
        } catch (const SnapshotRows::Shared&) {
            sequels.push_back(lookup.passOn);
        } catch (const std::exception& error) {
            sequels.push_back(afterError(lookup, error));
        }
    }
    return sequels;
}

} // namespace

void Lookups::add(Lookup lookup) {
    std::unique_lock lock(mutex_);
    if (waiting_.size() >= mostLookupsWaiting) {
        lock.unlock();
        lookup.passOn();
        return;
    }
    waiting_.push_back(std::move(lookup));
    if (readers_ == 0 || (readers_ < mostReaders && waiting_.size() >= lookupsWorthAnotherReader)) {
        ++readers_;
        pool_.start([this] {
            for (std::vector<Lookup> group = takeGroup(); !group.empty(); group = takeGroup()) {
                answer(group);
            }
        });
    }
}

std::vector<Lookup> Lookups::takeGroup() {
    const std::scoped_lock lock(mutex_);
    const auto end = waiting_.begin() + static_cast<std::ptrdiff_t>(std::min(waiting_.size(), mostLookupsInGroup));
    std::vector group(std::make_move_iterator(waiting_.begin()), std::make_move_iterator(end));
    waiting_.erase(waiting_.begin(), end);
    readers_ -= group.empty() ? 1 : 0;
    return group;
}

void Lookups::answer(const std::vector<Lookup>& group) {
    std::vector<Lookup::Sequel> sequels;
    try {
        sequels = book_.read([&](store::Snapshot& snapshot) { return sequelsOf(group, snapshot); });
    } catch (const std::exception& error) {
        std::ranges::transform(group, std::back_inserter(sequels),
                               [&](const Lookup& lookup) { return afterError(lookup, error); });
    }
    for (const Lookup::Sequel& sequel : sequels) {
        sequel();
    }
}

} // namespace counterfoil::api
