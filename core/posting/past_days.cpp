#include "core/posting/past_days.h"

#include "core/store/ledger/day_changes.h"

#include <algorithm>

namespace counterfoil::posting {
namespace {

/// What a gauge takes in memory besides its steps.
constexpr std::size_t stepsPerGauge = 4;

} // namespace

void PastDays::beginGroup(Date today) {
    if (today != today_ || steps_ + stepsPerGauge * levels_.size() > mostSteps_) {
        clear();
    }
    today_ = today;
}

void PastDays::clear() {
    levels_.clear();
    steps_ = 0;
}

const DayLevels* PastDays::find(const Gauge& gauge, Date from) const {
    const auto found = levels_.find(gauge);
    return found != levels_.end() && found->second.since() <= from ? &found->second : nullptr;
}

void PastDays::read(store::Connection& db, std::vector<Reading> readings, Date from,
                    const std::vector<Posted>& unwritten) {
    // Twice as far back as asked, so that ever earlier dates cost only a few reads.
    const Date since = from - (today_ - from);
    std::ranges::sort(readings, {}, &Reading::gauge);
    const auto repeats = std::ranges::unique(readings, {}, &Reading::gauge);
    readings.erase(repeats.begin(), repeats.end());
    std::vector<Gauge> gauges;
    gauges.reserve(readings.size());
    for (const Reading& reading : readings) {
        gauges.push_back(reading.gauge);
    }
    std::map<Gauge, DayChanges> changes = store::dayChangesOf(db, gauges, since);
    for (const Posted& posted : unwritten) {
        if (posted.voucher->date > since) {
            for (const auto& [gauge, change] : gaugeChangesOf(posted)) {
                changes[gauge][posted.voucher->date] += change;
            }
        }
    }
    for (const auto& [gauge, level] : readings) {
        steps_ += levels_.insert_or_assign(gauge, DayLevels(since, level, changes[gauge])).first->second.size();
    }
}

void PastDays::addNew(const Gauge& gauge) {
    levels_.insert_or_assign(gauge, DayLevels(Date::min(), 0, {}));
    ++steps_;
}

void PastDays::add(Date date, const std::vector<std::pair<Gauge, WideSum>>& changes, int sign) {
    for (const auto& [gauge, change] : changes) {
        if (const auto found = levels_.find(gauge); found != levels_.end()) {
            steps_ -= found->second.size();
            found->second.add(date, change * sign);
            steps_ += found->second.size();
        }
    }
}

} // namespace counterfoil::posting
