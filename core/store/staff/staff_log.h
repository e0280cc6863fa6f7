#pragma once

#include "core/store/engine/page.h"
#include "core/values/message.h"

namespace counterfoil::store {

struct StaffLogEntry {
    std::int64_t id = 0;
    Instant at;
    std::string actor;
    std::string action;
    Message subject;
    /// JSON.
    std::string details;
};

void appendStaffLog(Connection& db, const StaffLogEntry& entry);
/// Oldest first. Uses the filter's dates, kind as action, and search as actor or subject.
Page<StaffLogEntry> listStaffLog(Connection& db, const Zone& zone, const Filter& filter);

} // namespace counterfoil::store
