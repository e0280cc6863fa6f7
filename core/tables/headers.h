#pragma once

#include "core/tables/csv_rows.h"
#include "core/values/time.h"

#include <QStringList>

#include <chrono>

// What a column's header says besides its name.
namespace counterfoil::tables {

/// What figures are counted in: 元, 分, 万元, USD, thousands.
struct Unit {
    std::string spelling;
    /// The codes that it may stand for; empty if it names no currency.
    QStringList currencies;
    /// One of it is 10^power of the currency's main unit.
    int power = 0;
};

/// "金额(元)", "Amount USD" or "Time (UTC)", taken apart.
struct Header {
    explicit Header(const std::string& cell);

    QString key;
    /// The key without the unit or offset.
    QString bareKey;
    std::optional<Unit> unit;
    std::optional<std::chrono::minutes> offset;
};

/// Equal for headers that differ only in letter case, spacing and punctuation. "Fee %" is not "Fee".
QString headerKey(const std::string& header);

/// From a title such as "单位：万元" or "Amounts in USD".
std::optional<Unit> unitInTitles(const std::vector<CsvRow>& titles);
/// From a title such as "Time zone: UTC".
std::optional<std::chrono::minutes> offsetInTitles(const std::vector<CsvRow>& titles);
/// From a title that names the zone by its place, such as "Time zone: Europe/London". Refuses one that is not known.
std::optional<Zone> zoneInTitles(const std::vector<CsvRow>& titles);

/// Whether a column so called may change what its rows mean: it speaks of dates, amounts, a direction or a status.
bool headerBearsOnMeaning(const std::string& header);
/// The same for a column that holds this cell: a date, an amount, a currency or a word of failure.
bool cellBearsOnMeaning(const std::string& cell);

} // namespace counterfoil::tables
