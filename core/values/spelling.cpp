#include "core/values/spelling.h"

#include "core/values/message.h"

#include <QDateTime>
#include <QLocale>
#include <QMap>

namespace counterfoil::tables {
namespace {

constexpr qsizetype longestSpelling = 100;

QString plainForm(const std::string& cell) {
    if (std::ssize(cell) > longestSpelling) {
        throw Misspelt(Message::of("is too long for a number or date"));
    }
    return narrowed(cell).replace(u'−', u'-');
}

/// By code. One that is part of another comes after it.
const QMap<QString, QStringList>& currencySigns() {
    static const QMap<QString, QStringList> signs{{"CNY", {"人民币元", "人民币", "RMB", "yuan", "CN¥", "¥", "元"}},
                                                  {"JPY", {"日元", "¥", "円"}},
                                                  {"USD", {"美元", "US$", "$"}},
                                                  {"HKD", {"港元", "港币", "HK$", "$"}},
                                                  {"EUR", {"欧元", "€"}},
                                                  {"GBP", {"英镑", "£"}},
                                                  {"KRW", {"韩元", "₩"}},
                                                  {"INR", {"₹"}}};
    return signs;
}

void dropCurrency(QString& text, Currency currency) {
    const QString code = QString::fromLatin1(currency.code().data(), 3);
    for (const QString& sign : QStringList{code} + currencySigns().value(code)) {
        if (const qsizetype at = text.indexOf(sign, 0, Qt::CaseInsensitive); at >= 0) {
            // A space stays, so that 12元5 does not become 125.
            text = text.replace(at, sign.size(), ' ').simplified();
            return;
        }
    }
}

/// Digits with at most a decimal point, from digits with any grouping and decimal mark.
QString ungrouped(const QString& digits, const NumberStyle& style) {
    static const auto eitherWay = wholly(R"([1-9]\d{0,2}[.,]\d{3})");
    static const auto plain = wholly(R"((?<whole>\d*)(?:[.,](?<part>\d+))?)");
    static const auto grouped =
        wholly(R"((?<whole>[1-9]\d{0,2}(?<mark>[., '’])(?:\d{2,3}\k<mark>)*\d{3})(?:(?!\k<mark>)[.,](?<part>\d+))?)");
    const bool doubtful = eitherWay.match(digits).hasMatch();
    const bool groups = style.decimals < 3;
    if (doubtful && (style.separator == ';' || digits.contains(',') != groups)) {
        throw Misspelt(Message::of(
            "could have a decimal mark or a thousands separator; write it without grouping, and with %1 decimals",
            style.decimals));
    }
    QRegularExpressionMatch match = (doubtful && groups ? grouped : plain).match(digits);
    if (!match.hasMatch()) {
        match = grouped.match(digits);
    }
    if (!match.hasMatch()) {
        throw Misspelt(Message::of("is not a number"));
    }
    return '0' + match.captured("whole").removeIf([](QChar c) { return !c.isDigit(); }) + '.' + match.captured("part") +
           '0';
}

QDate dateFrom(const QString& text) {
    static const auto yearFirst = wholly(R"((?|(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?日?|(\d{4})(\d\d)(\d\d)))");
    static const auto yearLast = wholly(R"((\d\d?)([-/.])(\d\d?)\2(\d{4}))");
    if (const auto match = yearFirst.match(text); match.hasMatch()) {
        return {match.captured(1).toInt(), match.captured(2).toInt(), match.captured(3).toInt()};
    }
    if (const auto match = yearLast.match(text); match.hasMatch()) {
        const QDate dayFirst(match.captured(4).toInt(), match.captured(3).toInt(), match.captured(1).toInt());
        const QDate monthFirst(match.captured(4).toInt(), match.captured(1).toInt(), match.captured(3).toInt());
        // No country puts the month first with dots.
        if (match.captured(2) == '.' || !monthFirst.isValid()) {
            return dayFirst;
        }
        if (dayFirst.isValid() && dayFirst != monthFirst) {
            throw Misspelt(Message::of("could have the day or the month first; write dates as 2027-01-31"));
        }
        return monthFirst;
    }
    const QString words = QString(text).replace('-', ' ').remove(',');
    for (const char* format : {"d MMM yyyy", "d MMMM yyyy", "MMM d yyyy", "MMMM d yyyy"}) {
        if (const QDate date = QLocale::c().toDate(words, format); date.isValid()) {
            return date;
        }
    }
    return {};
}

struct SpeltMoment {
    QDate date;
    QTime time;
    std::optional<std::chrono::minutes> offset;
};

SpeltMoment momentFrom(const std::string& cell) {
    static const auto pattern = wholly(
        R"((?|(?<date>\d{8})T?(?<h>\d\d)(?<m>\d\d)(?<s>\d\d)(?<ms>)(?<half>) ?(?<zone>Z|(?:GMT)?[-+]\d+)?|(?<date>.+?)(?:(?:,? |T|(?<=日))(?<h>\d\d?):(?<m>\d\d))"
        R"((?::(?<s>\d\d)(?:[.,](?<ms>\d+))?)? ?(?<half>[AP]M)? ?(?<zone>Z|UTC|GMT|(?:UTC|GMT)?[-+][\d:]+)?)?))");
    if (const auto day = cell.size() == 10 ? parseDate(cell) : std::nullopt; day && cell >= "1970" && cell < "2201") {
        return {toQDate(*day), QTime(0, 0)};
    }
    const auto match = pattern.match(plainForm(cell));
    int hour = match.captured("h").toInt();
    if (const QString half = match.captured("half").toUpper(); !half.isEmpty() && hour <= 12) {
        hour = hour % 12 + (half == "PM" ? 12 : 0);
    }
    SpeltMoment moment{dateFrom(match.captured("date")),
                       QTime(hour, match.captured("m").toInt(), match.captured("s").toInt(),
                             match.captured("ms").leftJustified(3, '0', true).toInt())};
    moment.offset = offsetFrom(match.captured("zone"));
    if (!moment.date.isValid() || !moment.time.isValid() || moment.date.year() < 1970 || moment.date.year() > 2200 ||
        (!moment.offset && match.capturedLength("zone") > 0)) {
        throw Misspelt(Message::of("is not a date or time; write it as 2027-01-31 or 2027-01-31 16:00:00"));
    }
    return moment;
}

bool isAsciiWordCharacter(char c) {
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Most cells are like 12 or 12.50, and every file is read more than once.
std::optional<Money> plainNumber(const std::string& cell, int decimals) {
    const std::size_t point = cell.find('.');
    const bool clear = point == std::string::npos || cell.size() - point <= 3;
    return clear ? parseDecimal(cell, decimals) : std::nullopt;
}

Instant instantOfMoment(const SpeltMoment& moment, const Zone& zone) {
    const Date day = fromQDate(moment.date);
    const auto wall = day + std::chrono::milliseconds(moment.time.msecsSinceStartOfDay());
    if (moment.offset) {
        return Instant(wall.time_since_epoch() - *moment.offset);
    }
    // The second round corrects the guess on a day when the clocks change.
    Instant instant(wall.time_since_epoch());
    for (int round = 0; round < 2; ++round) {
        instant -= zone.wallClock(instant) - wall;
    }
    // Some zones skip midnight.
    return zone.dateOf(instant) < day ? zone.startOf(day) : instant;
}

} // namespace

QRegularExpression wholly(const QString& pattern) {
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern), QRegularExpression::CaseInsensitiveOption);
}

QString narrowed(const std::string& cell) {
    return QString::fromStdString(cell).normalized(QString::NormalizationForm_KC).simplified();
}

QString narrowedIfShort(const std::string& cell) {
    return std::ssize(cell) > longestSpelling ? QString() : narrowed(cell);
}

QStringList currenciesCalled(const QString& word) {
    if (Currency::parse(word.toUpper().toStdString())) {
        return {word.toUpper()};
    }
    QStringList codes;
    for (const auto& [code, signs] : currencySigns().asKeyValueRange()) {
        if (signs.contains(word, Qt::CaseInsensitive)) {
            codes << code;
        }
    }
    return codes;
}

std::optional<std::chrono::minutes> offsetFrom(const QString& text) {
    static const auto pattern = wholly(R"(Z|UTC|GMT|(?:UTC|GMT)? ?([-+])(0?\d|1[0-4])(?::?([0-5]\d))?)");
    const auto match = pattern.match(text);
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    const int minutes = match.captured(2).toInt() * 60 + match.captured(3).toInt();
    return std::chrono::minutes(match.captured(1) == '-' ? -minutes : minutes);
}

std::string withoutTextMarks(std::string_view cell) {
    if (cell.empty() || (isAsciiWordCharacter(cell.front()) && isAsciiWordCharacter(cell.back()))) {
        return std::string(cell);
    }
    QString text = QString::fromUtf8(cell.data(), std::ssize(cell)).trimmed();
    if (text.startsWith('`') || text.startsWith('\'')) {
        text.remove(0, 1);
    } else if (text.size() > 2 && text.startsWith("=\"") && text.endsWith('"')) {
        text = text.mid(2).chopped(1);
    }
    return text.trimmed().toStdString();
}

bool isScientific(std::string_view cell) {
    static const auto pattern = wholly(R"(\d([.,]\d+)?E\+\d+)");
    return cell.find('+') != std::string_view::npos &&
           pattern.match(QString::fromUtf8(cell.data(), std::ssize(cell))).hasMatch();
}

std::int64_t readNumber(const std::string& cell, const NumberStyle& style) {
    static const auto pattern = wholly(QString(R"((?|(\() ?%1 ?\)|(-) ?%1|\+? ?()%1 ?(-)?))").arg(R"(([\d., '’]*\d))"));
    if (const auto units = plainNumber(cell, style.decimals)) {
        return units->minor();
    }
    QString text = plainForm(cell);
    if (style.currency) {
        dropCurrency(text, *style.currency);
    }
    if (style.dashIsZero && (text == '-' || text == u'–' || text == u'—' || text == "--")) {
        return 0;
    }
    const auto match = pattern.match(text);
    if (!match.hasMatch()) {
        throw Misspelt(style.currency ? Message::of("is not an amount in %1", style.currency->code())
                                      : Message::of("is not a number"));
    }
    const QString digits = ungrouped(match.captured(2), style);
    if (!digits.section('.', 1).mid(style.decimals).remove('0').isEmpty()) {
        throw Misspelt(style.decimals == 0 ? Message::of("is not a whole number")
                                           : Message::of("has more than %1 decimals", style.decimals));
    }
    const auto units = parseDecimal(digits.toStdString(), style.decimals);
    if (!units) {
        throw Misspelt(Message::of("is too large"));
    }
    return match.capturedLength(1) + match.capturedLength(3) > 0 ? -units->minor() : units->minor();
}

Date readDate(const std::string& cell) {
    const SpeltMoment moment = momentFrom(cell);
    if (moment.offset) {
        throw Misspelt(Message::of("is not a date or time; write it as 2027-01-31 or 2027-01-31 16:00:00"));
    }
    return fromQDate(moment.date);
}

Date readDate(const std::string& cell, const Zone& zone) {
    const SpeltMoment moment = momentFrom(cell);
    return moment.offset ? zone.dateOf(instantOfMoment(moment, zone)) : fromQDate(moment.date);
}

Instant readInstant(const std::string& cell, const Zone& zone) {
    return instantOfMoment(momentFrom(cell), zone);
}

} // namespace counterfoil::tables
