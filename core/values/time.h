#pragma once

#include <QTimeZone>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace counterfoil {

/// A moment in UTC.
using Instant = std::chrono::sys_time<std::chrono::milliseconds>;

/// An accounting date: a day in the book's zone.
using Date = std::chrono::local_days;

Instant now();

/// 2027-01-31
std::string formatDate(Date date);
std::optional<Date> parseDate(std::string_view text);

/// 2027-01-31T08:00:00.000Z
std::string formatInstant(Instant instant);
/// Reads RFC 3339, with Z or an offset.
std::optional<Instant> parseInstant(std::string_view text);

QDate toQDate(Date date);
Date fromQDate(QDate date);

/// A book's time zone.
class Zone {
public:
    /// Takes an IANA name such as Asia/Shanghai.
    static std::optional<Zone> parse(std::string_view name);

    std::string name() const;
    Date dateOf(Instant instant) const;
    Instant startOf(Date date) const;
    /// What a clock on the wall shows.
    std::chrono::local_time<std::chrono::milliseconds> wallClock(Instant instant) const;
    /// 2027-01-31 16:00:00
    std::string format(Instant instant) const;

private:
    QTimeZone zone_ = QTimeZone::utc();
};

} // namespace counterfoil
