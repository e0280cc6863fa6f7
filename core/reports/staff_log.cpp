#include "core/store/staff/staff_log.h"
#include "core/model/json.h"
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

Column detailsColumn() {
    using namespace column;
    return {.name = "details",
            .shown = Shown::Details,
            .members = {amount("amount"),
                        amount("fees_accrued"),
                        amount("fees_waiting"),
                        amount("suspense"),
                        limit("overdraft"),
                        basisPoints("fee_bps"),
                        change("change"),
                        serial("id"),
                        serial("key_id"),
                        serial("seq"),
                        serial("version"),
                        merchant("merchant"),
                        user("reconciled_by"),
                        instant("reconciled_at"),
                        word("format"),
                        word("kind"),
                        word("layout"),
                        word("report"),
                        word("role"),
                        word("state"),
                        word("type"),
                        word("was"),
                        inSense("proposals", word("proposed"))}};
}

store::Page<Row> staffLogPage(store::Snapshot& snapshot, const Filter& filter) {
    return rowsOf(store::listStaffLog(snapshot.db, snapshot.book.zone, filter), [](const store::StaffLogEntry& entry) {
        return Row{entry.id, entry.at, entry.actor, entry.action, cellOf(entry.subject), shownDetails(entry)};
    });
}

} // namespace

extern const Report staffLogReport{"staff-log",
                                   "Staff log",
                                   Permission::Audit,
                                   {"from", "to", "merchant", "kind", "search", "descending"},
                                   {column::sortable(column::identifying(column::serial("id"))), column::instant("at"),
                                    column::user("actor"), column::toned("action"), column::id("subject"),
                                    detailsColumn()},
                                   staffLogPage};

} // namespace counterfoil::reports
