#include "core/store/staff_log.h"

#include "core/store/window.h"

namespace counterfoil::store {

void appendStaffLog(Connection& db, const StaffLogEntry& entry) {
    db.execute(Sql("INSERT INTO staff_log (at, actor, action, subject, details) VALUES ?",
                   std::tie(entry.at, entry.actor, entry.action, entry.subject, entry.details)));
}

Page<StaffLogEntry> listStaffLog(Connection& db, const Zone& zone, const Filter& filter) {
    const Window window(db, {{Sql("staff_log")}}, "id", filter);
    Sql sql("SELECT id, at, actor, action, subject, details FROM ? WHERE TRUE", window.table());
    sql.addIf(" AND action = ?", filter.kind).addIf(" AND ? IN (actor, subject)", filter.search);
    if (filter.merchant) {
        sql.add(" AND (subject = ? OR ?)", *filter.merchant, startsWith("subject", filter.merchant->value + '/'));
    }
    sql.add("?", instantWithinDates("at", zone, filter));
    const auto read = [](Result& row) {
        StaffLogEntry entry;
        row.read(entry.id, entry.at, entry.actor, entry.action, entry.subject, entry.details);
        return entry;
    };
    return window.fetch(std::move(sql), read, &StaffLogEntry::id);
}

} // namespace counterfoil::store
