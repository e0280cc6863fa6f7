#pragma once

#include "core/audit/verify_book.h"
#include "core/office/engine/deed.h"
#include "core/reports/report.h"
#include "core/tables/export.h"
#include "core/values/filter.h"

namespace counterfoil::office {

/// One page of a report.
Table readReport(posting::Book& book, const Actor& actor, std::string_view name, const Filter& filter);

/// Throws a Failure unless there is such a report and the actor may read it.
void requireReport(const Actor& actor, std::string_view name);

struct ExportOrder {
    std::string report;
    Filter filter;
    tables::Format format = tables::Format::Csv;
    /// For xlsx and PDF, which people read: a title and labels that take the place of the vocabulary's.
    std::optional<std::string> title;
    Parameters labels;
    /// With none, columns and words keep their codes.
    std::optional<Language> language;
};

struct Exported {
    std::int64_t rows = 0;
    /// The last voucher of the state that was exported.
    audit::Checkpoint end;
};

json::object toJson(const audit::Checkpoint& checkpoint);
json::object toJson(const Exported& exported);

/// Writes all of a report from one state of the book, a page at a time. `progress` is told the rows so far.
Exported exportReport(posting::Book& book, const Actor& actor, const ExportOrder& order,
                      const std::filesystem::path& file, const audit::Progress& progress);

/// Throws an audit::Fault that names the first bad voucher.
audit::Checkpoint verifyBook(posting::Book& book, const Actor& actor, const std::vector<audit::Checkpoint>& checkpoints,
                             const audit::Progress& progress = {});

} // namespace counterfoil::office
