#pragma once

#include "core/values/money.h"
#include "core/values/problem.h"
#include "core/values/time.h"

#include <QRegularExpression>
#include <QStringList>

// Numbers and dates as people and spreadsheets spell them. What could mean two things is refused.
namespace counterfoil::tables {

/// Says what is wrong with a cell, as the rest of a sentence about it: "is not a date".
class Misspelt : public WordedError {
public:
    using WordedError::WordedError;
};

/// A pattern for a whole cell, in any letter case.
QRegularExpression wholly(const QString& pattern);
/// Full-width digits and brackets, and runs of any space, become plain ones.
QString narrowed(const std::string& cell);
/// The same for a cell that is held against a pattern. Empty if it is too long to be a figure, a date or a label, so
/// that no cell makes a pattern slow.
QString narrowedIfShort(const std::string& cell);
/// The codes that a code, sign or name may stand for: ¥ gives CNY and JPY.
QStringList currenciesCalled(const QString& word);
/// Z, UTC, +08:00, -0430, GMT+8
std::optional<std::chrono::minutes> offsetFrom(const QString& text);

/// Drops surrounding space, and what keeps a cell text in a spreadsheet: `123, '123 and ="123".
std::string withoutTextMarks(std::string_view cell);
/// 4.2E+27
bool isScientific(std::string_view cell);

struct NumberStyle {
    int decimals = 0;
    /// Its code or sign may stand beside the number.
    std::optional<Currency> currency;
    /// Spreadsheets save with semicolons where the comma is the decimal mark.
    char separator = ',';
    /// A spreadsheet's accounting format shows zero as a dash.
    bool dashIsZero = false;
};

/// In units of 10^-decimals: 1,234.50, 1.234,50, 1 234,5, ¥12, 12元, (12.00) and 12-.
std::int64_t readNumber(const std::string& cell, const NumberStyle& style);
/// 2027-01-31, 2027/1/31, 20270131, 2027年1月31日, 31.1.2027, 1/31/2027, 31 Jan 2027. Refuses a time with an offset,
/// whose day depends on the zone.
Date readDate(const std::string& cell);
/// The same, but a time with an offset gives the day that it falls on in the zone.
Date readDate(const std::string& cell, const Zone& zone);
/// A time without an offset is on the zone's clock, and a date alone is the start of that day.
Instant readInstant(const std::string& cell, const Zone& zone);

} // namespace counterfoil::tables
