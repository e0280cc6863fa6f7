#pragma once

#include "core/model/day_levels.h"
#include "core/store/engine/connection.h"

namespace counterfoil::posting {

/// The days before today of the gauges that backdated vouchers have asked about. Today's level is no part of it, so a
/// voucher that is dated today neither reads nor changes it.
class PastDays {
public:
    explicit PastDays(std::size_t mostSteps) : mostSteps_(mostSteps) {}

    /// Forgets everything if the day has changed, or too much is kept.
    void beginGroup(Date today);
    void clear();
    Date today() const { return today_; }

    /// Null unless it is known that far back.
    const DayLevels* find(const Gauge& gauge, Date from) const;
    /// Reads the gauges back to that day at least. The database must have every voucher but the unwritten ones.
    void read(store::Connection& db, std::vector<Reading> readings, Date from, const std::vector<Posted>& unwritten);
    /// An account or item has just been made, so there is nothing to read.
    void addNew(const Gauge& gauge);
    /// What a backdated voucher does, or undoing it does.
    void add(Date date, const std::vector<std::pair<Gauge, WideSum>>& changes, int sign);

private:
    std::size_t mostSteps_;
    Date today_;
    std::map<Gauge, DayLevels> levels_;
    /// At least as many as levels_ has.
    std::size_t steps_ = 0;
};

} // namespace counterfoil::posting
