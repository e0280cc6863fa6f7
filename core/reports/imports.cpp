#include "core/store/staff/imports.h"
#include "core/reports/report.h"
#include "core/values/message.h"
#include "core/values/problem.h"

namespace counterfoil::reports {
namespace {

store::Page<Row> importsPage(store::Snapshot& snapshot, const Filter& filter) {
    return rowsOf(store::listImports(snapshot.db, std::nullopt, filter), [](const Import& import) {
        const auto& [job, order, counts, ignoredColumns, approvedBy, forecast] = import;
        return Row{job.id.value,
                   job.createdAt,
                   order.merchant.value_or(MerchantCode()).value,
                   std::string(wordOf(order.type)),
                   order.fileName,
                   order.startedBy,
                   std::string(wordOf(job.state)),
                   job.progress.total,
                   job.progress.done,
                   counts.posted,
                   counts.replayed,
                   counts.skipped,
                   counts.refused,
                   cellOf(job.error.value_or(Message()))};
    });
}

store::Page<Row> importErrorsPage(store::Snapshot& snapshot, const Filter& filter) {
    const auto id = parseInteger(filter.search.value_or(""));
    if (!id) {
        throw Failure(Code::InvalidRequest,
                      Message::of("The report import-errors needs an import's id as its search."));
    }
    store::requireImport(snapshot.db, std::nullopt, JobId(*id));
    return rowsOf(store::listBadRows(snapshot.db, JobId(*id), filter),
                  [](const BadRow& row) { return Row{row.line, row.orderNo, row.code, cellOf(row.detail)}; });
}

} // namespace

extern const Report importsReport{
    "imports",
    "Imports",
    Permission::Read,
    {"merchant", "state", "descending"},
    {column::sortable(column::identifying(column::serial("id"))), column::instant("created_at"),
     column::merchant("merchant"), column::inSense("imports", column::word("type")), column::text("name"),
     column::user("started_by"), column::inSense("imports", column::toned("state")), column::integer("rows"),
     column::integer("done"), column::integer("posted"), column::integer("replayed"), column::integer("skipped"),
     column::integer("refused"), column::text("error")},
    importsPage,
    {jobStateWords.begin(), jobStateWords.end()}};

extern const Report importErrorsReport{"import-errors",
                                       "Rows that an import refused",
                                       Permission::Read,
                                       {"search", "descending"},
                                       {column::sortable(column::identifying(column::integer("line"))),
                                        column::voucherKey("order_no"), column::toned("code"), column::text("detail")},
                                       importErrorsPage};

} // namespace counterfoil::reports
