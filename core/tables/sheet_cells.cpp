#include "core/tables/sheet_cells.h"

#include <QDateTime>
#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace counterfoil::tables {
namespace {

using Shows = NumberFormat::Shows;

constexpr int digitsKept = 15;
/// Finer than any amount, and coarser than what arithmetic in doubles leaves behind.
constexpr int decimalsKept = 8;
constexpr std::size_t longestFormat = 255;

Shows showingOfBuiltIn(int id) {
    const auto within = [id](int first, int last) { return id >= first && id <= last; };
    if (within(9, 10)) {
        return Shows::Percent;
    }
    // Those from 27 to 36 and 50 to 58 are East Asia's.
    if (within(18, 21) || within(32, 35) || within(45, 47) || within(55, 56)) {
        return Shows::Time;
    }
    if (within(14, 17) || within(27, 36) || within(50, 58)) {
        return Shows::Date;
    }
    return id == 22 ? Shows::DateAndTime : Shows::Number;
}

std::string printed(double number, std::chars_format form, int precision) {
    std::array<char, 64> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number, form, precision).ptr};
}

std::string decimalText(double number, int leastDigits) {
    const double size = std::abs(number);
    // From 10^13 on, the digits that are kept no longer reach the second decimal.
    if (size >= 1e15 || (size >= 1e13 && size != std::floor(size))) {
        std::string text = printed(number, std::chars_format::scientific, digitsKept - 1);
        std::ranges::replace(text, 'e', 'E');
        return text;
    }
    const auto wholeDigits = static_cast<int>(std::to_string(static_cast<std::int64_t>(size)).size());
    const int decimals = std::min(decimalsKept, digitsKept - wholeDigits);
    std::string text = printed(size, std::chars_format::fixed, decimals);
    if (decimals > 0) {
        text.erase(text.find_last_not_of('0') + 1);
        text.erase(text.find_last_not_of('.') + 1);
    }
    const bool negative = number < 0 && text != "0";
    text.insert(0, std::max(0, leastDigits - wholeDigits), '0');
    return negative ? '-' + text : text;
}

std::string momentText(double serial, Shows shows, DateSystem dates) {
    constexpr qint64 millisecondsOfDay = 86'400'000;
    const qint64 milliseconds = std::llround(serial * millisecondsOfDay);
    const qint64 days = milliseconds / millisecondsOfDay;
    const QTime time = QTime::fromMSecsSinceStartOfDay(static_cast<int>(milliseconds % millisecondsOfDay));
    std::string clock = time.toString(time.msec() == 0 ? Qt::ISODate : Qt::ISODateWithMs).toStdString();
    if (days == 0 && shows != Shows::Date) {
        return clock;
    }
    // Counting from the 30th makes up for the 29 February that spreadsheets believe 1900 had.
    const QDate origin = dates == DateSystem::From1904 ? QDate(1904, 1, 1) : QDate(1899, 12, 30);
    const std::string day = origin.addDays(days).toString(Qt::ISODate).toStdString();
    return shows == Shows::Date && time == QTime(0, 0) ? day : day + ' ' + clock;
}

} // namespace

NumberFormat NumberFormat::of(int id, std::string_view code) {
    if (code.empty()) {
        return {showingOfBuiltIn(id)};
    }
    static const QRegularExpression decoration(R"("[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general|g/通用格式)");
    code = code.substr(0, longestFormat);
    const QString marks =
        QString::fromUtf8(code.data(), std::ssize(code)).toLower().remove(decoration).section(';', 0, 0);
    const bool time = marks.contains('h') || marks.contains('s');
    if (marks.contains('y') || marks.contains('d') || (marks.contains('m') && !time)) {
        return {time ? Shows::DateAndTime : Shows::Date};
    }
    if (time || marks.contains('%')) {
        return {time ? Shows::Time : Shows::Percent};
    }
    return {Shows::Number, marks.count('0') == marks.size() ? static_cast<int>(marks.size()) : 0};
}

std::optional<std::string> textOfNumber(std::string_view stored, NumberFormat format, DateSystem dates) {
    constexpr double daysToYear9999 = 2'957'000;
    double number = 0;
    const auto [end, error] = std::from_chars(stored.data(), stored.data() + stored.size(), number);
    if (error != std::errc() || end != stored.data() + stored.size() || !std::isfinite(number)) {
        return std::nullopt;
    }
    if (format.shows == Shows::Percent) {
        return decimalText(number * 100, 0) + '%';
    }
    if (format.shows == Shows::Number || number < 0 || number > daysToYear9999) {
        return decimalText(number, format.leastDigits);
    }
    return momentText(number, format.shows, dates);
}

std::optional<std::string> textOfString(std::string_view stored) {
    if (!QByteArrayView(stored).isValidUtf8()) {
        return std::nullopt;
    }
    std::string text(stored);
    if (stored.find("_x") != std::string_view::npos) {
        static const QRegularExpression escape("_x([0-9A-Fa-f]{4})_");
        const QString escaped = QString::fromStdString(text);
        QString plain;
        qsizetype from = 0;
        for (const QRegularExpressionMatch& match : escape.globalMatch(escaped)) {
            plain += QStringView(escaped).sliced(from, match.capturedStart() - from);
            plain += QChar(match.capturedView(1).toUShort(nullptr, 16));
            from = match.capturedEnd();
        }
        text = plain.append(QStringView(escaped).sliced(from)).toStdString();
    }
    return text.find('\0') == std::string::npos ? std::optional(std::move(text)) : std::nullopt;
}

} // namespace counterfoil::tables
