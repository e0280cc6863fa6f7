#include "core/store/staff/staff_log.h"

#include "core/store/engine/window.h"

namespace counterfoil::store {

void appendStaffLog(Connection& db, const StaffLogEntry& entry) {
    Sql sql("INSERT INTO staff_log (at, actor, action, subject, details) VALUES (?, ?, ?, ?, ?)", entry.at, entry.actor,
            entry.action, entry.subject.english(), entry.details);
    if (!entry.subject.empty() && !entry.subject.isVerbatim()) {
        sql.add("; INSERT INTO staff_log_messages (entry_id, message) VALUES (LAST_INSERT_ID(), ?)",
                entry.subject.stored());
    }
    db.execute(sql);
}

Page<StaffLogEntry> listStaffLog(Connection& db, const Zone& zone, const Filter& filter) {
    const Window window(db, {{Sql("staff_log")}}, "id", filter);
    Sql sql("SELECT id, at, actor, action, details, subject, "
            "IFNULL((SELECT message FROM staff_log_messages WHERE entry_id = id), '') FROM ? WHERE TRUE",
            window.table());
    sql.addIf(" AND action = ?", filter.kind).addIf(" AND ? IN (actor, subject)", filter.search);
    if (filter.merchant) {
        sql.add(" AND (subject = ? OR ?)", *filter.merchant, startsWith("subject", filter.merchant->value + '/'));
    }
    sql.add("?", instantWithinDates("at", zone, filter));
    const auto read = [](Result& row) {
        StaffLogEntry entry;
        std::string subject;
        std::string stored;
        row.read(entry.id, entry.at, entry.actor, entry.action, entry.details, subject, stored);
        entry.subject = Message::beside(subject, stored);
        return entry;
    };
    return window.fetch(std::move(sql), read, &StaffLogEntry::id);
}

} // namespace counterfoil::store
