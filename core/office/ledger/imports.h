#pragma once

#include "core/model/import.h"
#include "core/office/engine/deed.h"

/// The reports `imports` and `import-errors` list imports and their bad rows.
namespace counterfoil::office {

/// Returns once the file is stored. A file that moves money is held, and proposed in the actor's name, unless the
/// actor is the operator. Sets the order's `owner` and `startedBy`.
Import startImport(posting::Book& book, const Actor& actor, ImportOrder order, std::string_view file);

struct DryRun {
    /// As a dry run's job would leave it, but with no id.
    Import import;
    std::vector<BadRow> badRows;
};

/// Checks a file here and now, and stores nothing. What `heartbeat` throws ends it.
DryRun dryRunImport(posting::Book& book, const Actor& actor, ImportOrder order, std::string_view file,
                    const std::function<void()>& heartbeat);

/// Throws the Failure `forbidden` unless the users who handed it in and approved it still may.
void requireImportsStaff(store::Connection& db, const Import& import);
/// Throws the Failure `wrong_state` if it was cancelled or has failed.
Import requireApprovable(store::Connection& db, JobId id);
/// Lets a held import start.
Import approveImport(const Deed& deed, JobId id);
Import cancelImport(const Deed& deed, JobId id);

Import readImport(posting::Book& book, const Actor& actor, JobId id);
/// The file as it was handed in, for the approver to look at. Throws the Failure `wrong_state` once the import has
/// ended.
std::string readImportFile(posting::Book& book, const Actor& actor, JobId id);

} // namespace counterfoil::office
