#pragma once

#include "core/model/account.h"
#include "core/model/voucher.h"

#include <map>

namespace counterfoil {

/// A figure that has a limit: what is available in an account or of an item, or the sum of a merchant's balances.
struct Gauge {
    enum class Of { Account, Item, Merchant };

    Of of;
    std::int64_t id;
    /// Only a merchant has a gauge for each currency.
    Currency currency;

    friend auto operator<=>(const Gauge&, const Gauge&) = default;
};

/// A gauge, and where it stands after every voucher so far.
struct Reading {
    Gauge gauge;
    WideSum level;
};

Reading readingOf(const Account& account);
Reading readingOf(const Item& item);

/// What a voucher does to gauges. One may come more than once.
std::vector<std::pair<Gauge, WideSum>> gaugeChangesOf(const Posted& posted);

/// What the vouchers of each date did to a gauge.
using DayChanges = std::map<Date, WideSum>;

/// Where a gauge stood at the end of each day, from some day on.
class DayLevels {
public:
    /// Days in a row that ended at one level.
    struct Span {
        Date first;
        Date last;
        WideSum level;
    };

    /// `later` has all the changes that are dated after `since`.
    DayLevels(Date since, WideSum now, const DayChanges& later);

    Date since() const { return steps_.front().from; }
    std::size_t size() const { return steps_.size(); }

    /// Adds a change with this date.
    void add(Date date, WideSum change);
    /// Neither of these may be asked about a day before since().
    WideSum on(Date day) const { return steps_[stepOf(day)].level; }
    /// The days from `first` to `last` that ended below the floor, in order.
    std::vector<Span> below(WideSum floor, Date first, Date last) const;

private:
    struct Step {
        Date from;
        WideSum level;
    };

    /// The place of the step that a day is on.
    std::size_t stepOf(Date day) const;

    std::vector<Step> steps_;
};

} // namespace counterfoil
