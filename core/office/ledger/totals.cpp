#include "core/office/ledger/totals.h"

#include "core/office/ledger/reading.h"

namespace counterfoil::office {

Table readTotals(posting::Book& book, const Actor& actor, std::string_view name, const Filter& filter) {
    requireReport(actor, name);
    return book.read(
        [&](store::Snapshot& snapshot) { return reports::totalsOf(reports::findReport(name), snapshot, filter); });
}

ListTotals totalReport(posting::Book& book, const Actor& actor, std::string_view name, Filter filter,
                       const audit::Progress& progress) {
    requireReport(actor, name);
    const reports::Report& report = reports::findReport(name);
    return book.read([&](store::Snapshot& snapshot) {
        ListTotals totals(report.columns);
        do {
            progress(totals.rows(), 0);
            const Table part = reports::totalsOf(report, snapshot, filter);
            totals.add(part);
            filter.after = part.next;
        } while (filter.after);
        return totals;
    });
}

} // namespace counterfoil::office
