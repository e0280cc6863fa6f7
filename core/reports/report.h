#pragma once

#include "core/layout/paper.h"
#include "core/model/permission.h"
#include "core/reports/columns.h"
#include "core/store/engine/subtotals.h"
#include "core/store/ledger/head.h"
#include "core/values/filter.h"
#include "core/values/table.h"

#include <functional>
#include <span>
#include <variant>

namespace counterfoil::reports {

/// A page whose reading is done. Making its rows needs no database, so it can go on while the next is read.
struct Fetched {
    std::optional<std::string> next;
    std::function<std::vector<Row>()> rows;
    std::optional<int> searched;
};

/// Who may read a report. It has no default, so that no report is open by oversight.
struct Readers {
    constexpr Readers(Permission needed) : permission(needed) {}

    Permission permission;
};

/// An export brings fresh summaries up to date first, since each page would read the journal's whole tail again.
enum class Summaries { AsTheyAre, Fresh };

/// A list that people read: the same rows feed the desk and every export format. Each is defined `extern` in its
/// own file, and listed in all_reports.cpp.
struct Report {
    std::string_view name;
    std::string_view title;
    Readers readers;
    /// The members of Filter that it honours, spelt as parameters; `after` and `limit` are understood.
    std::vector<std::string_view> criteria;
    std::vector<Column> columns;
    /// The second form is for a report whose rows take as long to make as to read.
    std::variant<store::Page<Row> (*)(store::Snapshot&, const Filter&), Fetched (*)(store::Snapshot&, const Filter&)>
        page;
    /// The values that the criteria `state` and `kind` can have, where those are fixed.
    std::vector<std::string_view> states;
    std::vector<std::string_view> kinds;
    Summaries summaries = Summaries::AsTheyAre;
    /// For a list that grows with trade: a quicker way to its totals than reading it. The sums are those of its
    /// totalled columns, in their order. It returns nothing for a filter that it cannot serve.
    std::optional<store::Page<store::Subtotal>> (*totals)(store::Snapshot&, const Filter&) = nullptr;
    /// For a report that accountants expect in a set form. Its xlsx and PDF are then this paper.
    layout::Paper (*paper)(store::Snapshot&, const Filter&, Language) = nullptr;
};

std::span<const Report* const> allReports();
/// Throws the Failure `not_found`, listing the reports.
const Report& findReport(std::string_view name);

/// One page. Throws the Failure `invalid_request` for a criterion that the report would otherwise ignore, and for a
/// value that no row can have.
Fetched fetch(const Report& report, store::Snapshot& snapshot, const Filter& filter);
Table run(const Report& report, store::Snapshot& snapshot, const Filter& filter);
/// As ListTotals::table, for a bounded part of all that the filter finds. With `next` there is more to add to it.
Table totalsOf(const Report& report, store::Snapshot& snapshot, const Filter& filter);
/// For a report that has a paper. It refuses the same filters.
layout::Paper paperOf(const Report& report, store::Snapshot& snapshot, const Filter& filter, Language language);

/// A row for each element of a page.
template <class Element, class ToRow>
store::Page<Row> rowsOf(store::Page<Element> page, ToRow toRow) {
    store::Page<Row> rows{.next = std::move(page.next), .searched = page.searched};
    rows.rows.reserve(page.rows.size());
    for (Element& element : page.rows) {
        rows.rows.push_back(toRow(element));
    }
    return rows;
}

/// An empty cell if there is no value.
template <class Value>
Cell cellOf(const std::optional<Value>& value) {
    return value ? Cell(*value) : Cell();
}

/// Plain text unless the server wrote it, which keeps the long reports quick.
inline Cell cellOf(const Message& message) {
    return message.isVerbatim() ? Cell(message.english()) : Cell(message);
}

} // namespace counterfoil::reports
