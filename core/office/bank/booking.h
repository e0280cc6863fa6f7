#pragma once

#include "core/model/bank.h"
#include "core/office/engine/deed.h"

// Posting the vouchers that lines stand for, each with the bank's date and reference, and matching the two.
namespace counterfoil::office {

/// Locks the bank, and gives an open line with the lead that is named, or else the one suggested. Throws a Failure if
/// it has none.
BankLine lockLineToBook(store::Connection& db, BankLineId id, const std::optional<Lead>& named);
/// After that, books it or throws the refusal. An empty memo is the line's own. Returns its first voucher's `seq`.
json::object bookLine(const Deed& deed, BankLineId id, const Lead& lead, const std::string& memo);

/// Books proven lines, but for any that a person has dealt with since. One that is refused becomes unmatched, and says
/// why. Many lines take several transactions, between which posting goes on; the last is the deed's. Returns how many
/// were booked.
std::int64_t bookProvenLines(const LongDeed& longDeed, posting::Book& book, std::vector<BankLine> lines);

/// In the order of their ids.
std::vector<BankLine> provenLinesOf(store::Connection& db, StatementId statement);

/// Throws the Failure `wrong_state` if it is matched.
void requireOpenLine(const BankLine& line);

} // namespace counterfoil::office
