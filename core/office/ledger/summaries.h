#pragma once

#include "core/audit/verify_book.h"
#include "core/office/engine/deed.h"

namespace counterfoil::office {

/// Brings the day summaries up to where the journal ends now. Reports are right without it, only slower.
void catchUpSummaries(posting::Book& book, const audit::Progress& progress = {});

/// The same for the index by merchant, kind, date and amount.
void catchUpVoucherIndex(posting::Book& book, const audit::Progress& progress = {});

/// The same for the index of text.
void catchUpIndex(posting::Book& book, const audit::Progress& progress = {});

/// Runs one of those, unless the disk is nearly full: a reader is better slow than refused.
void catchUpForReader(decltype(catchUpSummaries)& catchUp, posting::Book& book, const audit::Progress& progress = {});

/// Makes all three again from the first voucher.
void rebuildSummaries(posting::Book& book, const Actor& actor, const audit::Progress& progress);

} // namespace counterfoil::office
