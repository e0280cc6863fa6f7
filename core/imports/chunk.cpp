#include "core/imports/chunk.h"

#include "core/store/staff/imports.h"
#include "core/store/staff/jobs.h"
#include "core/values/message.h"

namespace counterfoil::imports {

posting::Change nextChunk(ImportFile& file, const Import& import, const Lease& lease, Progress& progress,
                          RequireAuthority requireAuthority) {
    const posting::Caller caller{.merchant = import.order.owner,
                                 .key = import.order.key,
                                 .wordedLabel = Message::of("import %1", lease.job.value)};
    posting::Change change{.caller = caller, .count = 0, .alone = true};
    const auto entries = std::make_shared<const std::vector<Entry>>(takeEntries(file, change));
    for (const Entry& entry : *entries) {
        progress.done += std::ssize(entry.lines);
    }
    change.run = [&import, entries, caller, lease, progress,
                  requireAuthority = std::move(requireAuthority)](posting::Group& group, posting::Try how) {
        requireAuthority(group.db(), import);
        const Tally tally = postEntries(group, *entries, import.order, caller, how);
        store::insertAgreedCounts(group.db(), tally.agreedCounts);
        store::addImportResults(group.db(), lease.job, tally.counts, tally.badRows);
        store::holdLease(group.db(), lease, progress);
    };
    return change;
}

} // namespace counterfoil::imports
