#pragma once

#include "core/model/filter.h"
#include "core/model/table.h"
#include "core/store/head.h"
#include "core/store/page.h"

#include <functional>
#include <span>
#include <variant>

namespace counterfoil::reports {

/// A page whose reading is done. Making its rows needs no database, so it can go on while the next is read.
struct Fetched {
    std::optional<std::string> next;
    std::function<std::vector<Row>()> rows;
};

/// A list that people read: the same rows feed the desk and every export format.
struct Report {
    std::string_view name;
    std::string_view title;
    /// The members of Filter that it honours, spelt as parameters; `after` and `limit` are understood.
    std::vector<std::string_view> criteria;
    std::vector<Column> columns;
    /// The second form is for a report whose rows take as long to make as to read.
    std::variant<store::Page<Row> (*)(store::Snapshot&, const Filter&), Fetched (*)(store::Snapshot&, const Filter&)>
        page;
    /// The values that the criteria `state` and `kind` can have, where those are fixed.
    std::vector<std::string_view> states;
    std::vector<std::string_view> kinds;
};

std::span<const Report* const> allReports();
/// Throws the Failure `not_found`, listing the reports.
const Report& findReport(std::string_view name);

/// One page. Throws the Failure `invalid_request` for a criterion that the report would otherwise ignore, and for a
/// value that no row can have.
Fetched fetch(const Report& report, store::Snapshot& snapshot, const Filter& filter);
Table run(const Report& report, store::Snapshot& snapshot, const Filter& filter);

/// A row for each element of a page.
template <class Element, class ToRow>
store::Page<Row> rowsOf(store::Page<Element> page, ToRow toRow) {
    store::Page<Row> rows{.next = std::move(page.next)};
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

// Defined in administration.cpp.
extern const Report merchantsReport;
extern const Report keysReport;
extern const Report usersReport;
extern const Report sessionsReport;

// Each is defined in the file of its name.
extern const Report accountsReport;
extern const Report vouchersReport;
extern const Report draftsReport;
extern const Report journalReport;
extern const Report trialBalanceReport;
extern const Report attemptsReport;
extern const Report stockReport;
extern const Report importsReport;
extern const Report importErrorsReport;
extern const Report staffLogReport;
extern const Report accountStatementReport;
extern const Report merchantStatementReport;
extern const Report stockMovementsReport;
extern const Report dailyVolumeReport;
extern const Report glVouchersReport;
extern const Report billsReport;
extern const Report differencesReport;
extern const Report periodsReport;

} // namespace counterfoil::reports
