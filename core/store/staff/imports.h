#pragma once

#include "core/model/import.h"
#include "core/store/engine/page.h"

namespace counterfoil::store {

/// Throws the Failure `not_found`, also if it is not the given owner's.
Import requireImport(Connection& db, std::optional<MerchantId> owner, JobId id);
/// Uses Filter::merchant, as the merchant of the rows, and Filter::state.
Page<Import> listImports(Connection& db, std::optional<MerchantId> owner, const Filter& filter);

/// The last import of this file, read in this way.
std::optional<Import> findLastImport(Connection& db, const Hash& digest);
/// Those that wait for a second person.
int countHeldImports(Connection& db);
int countUnfinishedImports(Connection& db, MerchantId owner);

/// Stores an import and its file under the id of its job. False if that job has one already.
bool insertImport(Connection& db, const Import& import, const Hash& digest, std::string_view file);
/// Empty once the import has ended and its file is deleted.
std::string readImportFile(Connection& db, JobId id);

void addImportResults(Connection& db, JobId id, const ImportCounts& counts, const std::vector<BadRow>& badRows);
void noteApprover(Connection& db, JobId id, const std::string& name);
/// Inside a transaction: keeps what a check found, and fails the import if that is an error. Does nothing if the import
/// is no longer in the state that it was checked in.
void saveCheck(Connection& db, JobId id, JobState expected, const FileCheck& check);
void deleteBadRows(Connection& db, JobId id);
/// By line.
Page<BadRow> listBadRows(Connection& db, JobId id, const Filter& filter);

inline constexpr std::chrono::days badRowRetention{90};
/// Deletes some files of imports that have ended, and some old bad rows; call it until it returns 0.
std::int64_t pruneImports(Connection& db, Instant now);

} // namespace counterfoil::store
