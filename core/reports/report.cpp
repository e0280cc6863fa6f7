#include "core/reports/report.h"

#include "core/store/ledger/names.h"
#include "core/store/payments/channels.h"
#include "core/values/list_totals.h"
#include "core/values/message.h"
#include "core/values/problem.h"

#include <algorithm>

namespace counterfoil::reports {

const Report& findReport(std::string_view name) {
    std::string names;
    for (const Report* report : allReports()) {
        if (report->name == name) {
            return *report;
        }
        names += (names.empty() ? "" : ", ") + std::string(report->name);
    }
    throw Failure(Code::NotFound, Message::of("There is no report %1. The reports are %2.", quote(name), names));
}

namespace {

/// Also gives amounts their currency: minor units of different ones cannot be compared.
Filter checkedFilter(const Report& report, store::Snapshot& snapshot, Filter filter) {
    for (const auto& [name, value] : toParameters(filter)) {
        const bool paging = name == "after" || name == "limit" || name == "sort";
        if (!paging && std::ranges::find(report.criteria, name) == report.criteria.end()) {
            throw Failure(Code::InvalidRequest,
                          Message::of("The report %1 does not take %2.", Word(report.name), quote(name)));
        }
    }
    requireOneOf("state", filter.state, report.states);
    if (!report.kinds.empty()) {
        requireOneOf("kind", filter.kind, report.kinds);
    }
    if (filter.channel) {
        store::requireChannel(snapshot.db, ChannelName(*filter.channel));
    }
    if (filter.sort && std::ranges::none_of(report.columns, [&](const Column& column) {
            return column.sortable && column.name == *filter.sort;
        })) {
        throw Failure(Code::InvalidRequest,
                      Message::of("The report %1 cannot be sorted by %2.", Word(report.name), quote(*filter.sort)));
    }
    if ((filter.minAmount || filter.maxAmount) && !filter.currency) {
        filter.currency = snapshot.book.currency;
    }
    return filter;
}

Fetched fetchChecked(const Report& report, store::Snapshot& snapshot, const Filter& filter) {
    if (report.page.index() == 1) {
        return std::get<1>(report.page)(snapshot, filter);
    }
    store::Page<Row> page = std::get<0>(report.page)(snapshot, filter);
    return {std::move(page.next), [rows = std::move(page.rows)]() mutable { return std::move(rows); }, page.searched};
}

} // namespace

Fetched fetch(const Report& report, store::Snapshot& snapshot, const Filter& filter) {
    return fetchChecked(report, snapshot, checkedFilter(report, snapshot, filter));
}

Table run(const Report& report, store::Snapshot& snapshot, const Filter& filter) {
    Fetched page = fetch(report, snapshot, filter);
    Table table{report.columns, page.rows(), std::move(page.next)};
    table.names = store::namesOf(snapshot.db, nameablesIn(table.rows, table.columns));
    table.searched = page.searched;
    return table;
}

layout::Paper paperOf(const Report& report, store::Snapshot& snapshot, const Filter& filter, Language language) {
    return report.paper(snapshot, checkedFilter(report, snapshot, filter), language);
}

Table totalsOf(const Report& report, store::Snapshot& snapshot, const Filter& filter) {
    constexpr int pagesAtOnce = 4;
    Filter rest = checkedFilter(report, snapshot, filter);
    rest.sort.reset();
    rest.descending = false;
    rest.limit = maxPageRows;
    ListTotals totals(report.columns);
    if (auto quick = report.totals != nullptr ? report.totals(snapshot, rest) : std::nullopt) {
        for (const auto& [currency, rows, sums] : quick->rows) {
            totals.add(currency, {rows, sums});
        }
        rest.after = std::move(quick->next);
    } else {
        for (int pages = 0; pages == 0 || (rest.after && pages < pagesAtOnce); ++pages) {
            Fetched page = fetchChecked(report, snapshot, rest);
            for (const Row& row : page.rows()) {
                totals.add(row);
            }
            rest.after = std::move(page.next);
        }
    }
    Table table = totals.table();
    table.next = std::move(rest.after);
    return table;
}

} // namespace counterfoil::reports
