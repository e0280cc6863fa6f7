#pragma once

#include "core/bank/matching.h"
#include "core/model/account.h"
#include "core/store/ledger/head.h"

namespace counterfoil::office {

/// All that the book has which these lines of the account may be. There must be at least one.
bank::BookSide bookSideOfLines(store::Snapshot& snapshot, const Account& account, const std::vector<BankLine>& lines);

} // namespace counterfoil::office
