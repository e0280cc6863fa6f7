#pragma once

#include "core/audit/verify_book.h"
#include "core/office/engine/deed.h"
#include "core/tables/paper_file.h"
#include "core/values/filter.h"
#include "core/values/month.h"

namespace counterfoil::office {

struct PrintOrder {
    /// `vouchers`, `statement`, `confirmation`, or a report that has a paper of its own.
    std::string paper = "vouchers";
    /// Each is a voucher_no or a seq.
    std::vector<std::string> vouchers;
    /// In place of those, or of the filter's dates.
    std::optional<Month> month;
    /// Whether a month's vouchers include those that its summaries add up.
    bool items = false;
    Filter filter;
    Language language = Language::Chinese;
    tables::PaperFormat format = tables::PaperFormat::Pdf;
};

/// Throws a Failure unless the order makes sense and the actor may read what it asks for.
void requirePrintable(const Actor& actor, const PrintOrder& order);

/// From one state of the book. Returns how many vouchers, statements, letters or reports the file holds.
std::int64_t printPapers(posting::Book& book, const Actor& actor, const PrintOrder& order,
                         const std::filesystem::path& file, const audit::Progress& progress = {});

} // namespace counterfoil::office
