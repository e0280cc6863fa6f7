#include "core/reports/report.h"

#include "core/store/ledger/names.h"
#include "core/store/payments/channels.h"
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

Fetched fetch(const Report& report, store::Snapshot& snapshot, const Filter& filter) {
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
    if (report.page.index() == 1) {
        return std::get<1>(report.page)(snapshot, filter);
    }
    store::Page<Row> page = std::get<0>(report.page)(snapshot, filter);
    return {std::move(page.next), [rows = std::move(page.rows)]() mutable { return std::move(rows); }};
}

Table run(const Report& report, store::Snapshot& snapshot, const Filter& filter) {
    Fetched page = fetch(report, snapshot, filter);
    Table table{report.columns, page.rows(), std::move(page.next)};
    table.names = store::namesOf(snapshot.db, nameablesIn(table.rows, table.columns));
    return table;
}

} // namespace counterfoil::reports
