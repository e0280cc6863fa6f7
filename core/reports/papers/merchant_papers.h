#pragma once

#include "core/model/merchant.h"
#include "core/reports/papers/stationery.h"

// What is sent to a merchant. Neither shows anything of the platform's or of another merchant's.
namespace counterfoil::papers {

/// Its opening balance, what was received, refunded, charged as fees and paid out each day, and its closing balance.
layout::Paper merchantStatement(store::Snapshot& snapshot, const Merchant& merchant, Date from, Date to,
                                Language language);

/// The 询证函: its balance at the end of a day, with a slip for its reply.
layout::Paper confirmationLetter(store::Snapshot& snapshot, const Merchant& merchant, Date day, Language language);

} // namespace counterfoil::papers
