#pragma once

#include "core/bank/statement_file.h"

namespace counterfoil::bank {

/// For each line of a statement, the known line that it is, if any. No known line is given twice, so two equal lines
/// stay two.
std::vector<std::optional<BankLineId>> findKnownLines(const std::vector<BankMovement>& lines, StatementLayout layout,
                                                      const std::vector<BankLine>& known);

/// The statements that, by their balances, end where this one begins or begin where it ends, within one day. A line of
/// theirs is no line of this one, however like it.
std::vector<StatementSpan> adjoiningSpans(const StatementSpan& span, const std::vector<StatementSpan>& others);

} // namespace counterfoil::bank
