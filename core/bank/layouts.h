#pragma once

#include "core/bank/statement_file.h"
#include "core/values/problem.h"

#include <QIODevice>

// The readers behind readStatementFile, and what they share.
namespace counterfoil::bank {

class XmlWalk;

bool startsAsXml(QIODevice& input);
/// Throws a Failure unless the walk is at the root of a version that is known.
void requireCamt(const XmlWalk& walk);
StatementFile readCamt(QIODevice& input, const StatementReading& reading);
StatementFile readSheet(QIODevice& input, const StatementReading& reading);

/// On one line, and cut between characters.
std::string fitted(const QString& text, std::size_t mostBytes);
/// Throws the Failure `too_large` past the limit.
void countLine(std::size_t lines, const StatementReading& reading);

/// Without regard to spacing and letter case. Stars stand for digits that are hidden, and an IBAN ends in the number
/// that its bank uses at home.
bool isSameAccount(const std::string& one, const std::string& other);
Problem otherAccount(const std::string& stated, const std::string& wanted);

/// Throws unless what the statement states, in the line that starts at `line`, is what its lines come to.
void checkStated(std::int64_t line, const Message& what, WideSum stated, WideSum summed, int decimals);
/// Works out a balance that is missing from the other. With both, it checks the closing one likewise.
void setBalances(std::int64_t line, StatementPart& part, std::optional<Money> opening, std::optional<Money> closing,
                 Currency currency);
/// Sets the span's days to hold its lines, and the days that the file names.
void spanDays(StatementPart& part, std::optional<Date> first, std::optional<Date> last);

} // namespace counterfoil::bank
