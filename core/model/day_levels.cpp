#include "core/model/day_levels.h"

#include <algorithm>
#include <ranges>

namespace counterfoil {

Reading readingOf(const Account& account) {
    return {{Gauge::Of::Account, account.id.value}, account.available().minor()};
}

Reading readingOf(const Item& item) {
    return {{Gauge::Of::Item, item.id.value}, item.stock.available()};
}

std::vector<std::pair<Gauge, WideSum>> gaugeChangesOf(const Posted& posted) {
    const Posting& posting = posted.posting;
    std::vector<std::pair<Gauge, WideSum>> changes;
    changes.reserve(posting.lines.size() + posting.holds.size() + posting.moves.size() + 1);
    for (const Line& line : posting.lines) {
        changes.emplace_back(Gauge{Gauge::Of::Account, line.account.value}, line.change.minor());
    }
    for (const Line& hold : posting.holds) {
        changes.emplace_back(Gauge{Gauge::Of::Account, hold.account.value}, -hold.change.minor());
    }
    for (const StockMove& move : posting.moves) {
        changes.emplace_back(Gauge{Gauge::Of::Item, move.item.value}, move.onHandChange - move.reservedChange);
    }
    if (const WideSum gain = posting.merchantsGain(); gain != 0) {
        changes.emplace_back(Gauge{Gauge::Of::Merchant, posted.voucher->key.merchant.value, posted.voucher->currency},
                             gain);
    }
    return changes;
}

DayLevels::DayLevels(Date since, WideSum now, const DayChanges& later) {
    steps_.reserve(later.size() + 1);
    for (const auto& [day, change] : std::views::reverse(later)) {
        if (change != 0) {
            steps_.push_back({day, now});
            now -= change;
        }
    }
    steps_.push_back({since, now});
    std::ranges::reverse(steps_);
}

std::size_t DayLevels::stepOf(Date day) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(steps_, day, {}, &Step::from) - steps_.begin()) - 1;
}

void DayLevels::add(Date date, WideSum change) {
    date = std::max(date, since());
    std::size_t at = stepOf(date);
    if (const Step before = steps_[at]; before.from != date) {
        steps_.insert(steps_.begin() + static_cast<std::ptrdiff_t>(++at), {date, before.level});
    }
    for (; at < steps_.size(); ++at) {
        steps_[at].level += change;
    }
}

std::vector<DayLevels::Span> DayLevels::below(WideSum floor, Date first, Date last) const {
    std::vector<Span> spans;
    for (std::size_t at = stepOf(first); at < steps_.size() && steps_[at].from <= last; ++at) {
        if (steps_[at].level < floor) {
            const Date end = at + 1 < steps_.size() ? steps_[at + 1].from - std::chrono::days(1) : last;
            spans.push_back({std::max(steps_[at].from, first), std::min(end, last), steps_[at].level});
        }
    }
    return spans;
}

} // namespace counterfoil
