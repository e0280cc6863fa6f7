#pragma once

#include "core/audit/verify_book.h"
#include "core/office/engine/deed.h"
#include "core/values/filter.h"
#include "core/values/list_totals.h"

namespace counterfoil::office {

/// One part of a report's totals, as reports::totalsOf gives it.
Table readTotals(posting::Book& book, const Actor& actor, std::string_view name, const Filter& filter);

/// All the parts added up, from one state of the book. `progress` is told the rows so far.
ListTotals totalReport(posting::Book& book, const Actor& actor, std::string_view name, Filter filter,
                       const audit::Progress& progress);

} // namespace counterfoil::office
