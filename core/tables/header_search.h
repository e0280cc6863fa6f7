#pragma once

#include "core/tables/csv_reader.h"
#include "core/tables/workbook.h"
#include "core/values/problem.h"

namespace counterfoil::tables {

inline constexpr qint64 headerSearchBytes = 256 * 1024;

/// The keys of a layout's headers, worked out once for all the rows that are tried. The layout must outlive it.
struct WantedHeaders {
    explicit WantedHeaders(const Layout& layout);

    std::vector<std::pair<const Field*, QStringList>> fields;
    QStringList allKeys;
};

/// How a row does as the header of a layout.
struct HeaderMatch {
    HeaderMatch() = default;
    HeaderMatch(const CsvRow& row, const WantedHeaders& wanted);

    std::map<std::string, std::size_t, std::less<>> columns;
    std::vector<std::string> missing;
    std::optional<std::string> repeated;
};

/// Looks through the start of a file for a header, and remembers the nearest miss to explain a failure with.
class HeaderSearch {
public:
    /// For a workbook.
    HeaderSearch() = default;
    explicit HeaderSearch(QByteArray head) : head_(std::move(head)) {}

    /// The separator under which the layout's header is there. A bar also occurs in names, so it comes last.
    std::optional<char> separatorOf(const Layout& layout, const std::string& encoding);
    [[noreturn]] void fail(std::span<const Layout> layouts) const;
    /// The one visible sheet that has a table, and which of the layouts that has. Throws a Failure for none or several.
    std::pair<Workbook::Sheet, std::size_t> sheetOf(const Workbook& workbook, std::span<const Layout> layouts);

private:
    /// A header that is there in another layout's encoding explains more than a near miss does.
    void refuseOtherEncoding(std::span<const Layout> layouts) const;
    std::size_t columnsFound(const Layout& layout, const std::string& encoding, char separator);
    /// Reads up to the header; 0 if there is none.
    std::size_t columnsFound(const Layout& layout, Rows& rows);
    void refuseNearMiss() const;

    QByteArray head_;
    HeaderMatch nearest_;
    std::int64_t nearestLine_ = 0;
    Message nearestLayout_;
    std::optional<Problem> unreadable_;
};

} // namespace counterfoil::tables
