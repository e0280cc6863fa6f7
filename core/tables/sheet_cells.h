#pragma once

#include <optional>
#include <string>

// What a spreadsheet stores in a cell, as the text that the same cell would be in a CSV file.
namespace counterfoil::tables {

/// What a cell's format makes of its number.
struct NumberFormat {
    enum class Shows { Number, Percent, Date, Time, DateAndTime };

    /// `code` is empty for the formats that are known by their ids alone.
    static NumberFormat of(int id, std::string_view code);

    Shows shows = Shows::Number;
    /// As in 000123.
    int leastDigits = 0;
};

enum class DateSystem { From1900, From1904 };

/// Rid of binary noise, and in scientific notation if it has more digits than a spreadsheet keeps. Empty if `stored` is
/// no number.
std::optional<std::string> textOfNumber(std::string_view stored, NumberFormat format, DateSystem dates);
/// Undoes Office Open XML's _xHHHH_. Empty if it is not UTF-8, or holds a NUL.
std::optional<std::string> textOfString(std::string_view stored);

} // namespace counterfoil::tables
