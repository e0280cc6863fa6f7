#include "core/store/staff_log.h"
#include "core/model/shown_url.h"
#include "core/reports/report.h"

namespace counterfoil::reports {
namespace {

/// Older entries hold a webhook's path, and the log is never edited.
std::string shownDetails(const store::StaffLogEntry& entry) {
    if (entry.action != "webhook_set") {
        return entry.details;
    }
    json::value details = json::parse(entry.details);
    details.at("url") = shownUrl(stringOf(details.at("url")));
    return json::serialize(details);
}

store::Page<Row> staffLogPage(store::Snapshot& snapshot, const Filter& filter) {
    return rowsOf(store::listStaffLog(snapshot.db, snapshot.book.zone, filter), [](const store::StaffLogEntry& entry) {
        return Row{entry.id, entry.at, entry.actor, entry.action, entry.subject, shownDetails(entry)};
    });
}

} // namespace

const Report staffLogReport{"staff-log",
                            "Staff log",
                            {"from", "to", "merchant", "kind", "search", "descending"},
                            {{"id", ColumnType::Integer, true},
                             {"at", ColumnType::Instant},
                             {"actor", ColumnType::Id},
                             {"action", ColumnType::Word},
                             {"subject", ColumnType::Id},
                             {"details", ColumnType::Text}},
                            staffLogPage};

} // namespace counterfoil::reports
