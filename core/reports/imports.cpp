#include "core/store/imports.h"
#include "core/model/phrase.h"
#include "core/model/problem.h"
#include "core/reports/report.h"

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
                   job.error.value_or("")};
    });
}

store::Page<Row> importErrorsPage(store::Snapshot& snapshot, const Filter& filter) {
    const auto id = parseInteger(filter.search.value_or(""));
    if (!id) {
        throw Failure(Code::InvalidRequest, Phrase::of("The report import-errors needs an import's id as its search."));
    }
    store::requireImport(snapshot.db, std::nullopt, JobId(*id));
    return rowsOf(store::listBadRows(snapshot.db, JobId(*id), filter),
                  [](const BadRow& row) { return Row{row.line, row.orderNo, row.code, row.detail}; });
}

} // namespace

const Report importsReport{"imports",
                           "Imports",
                           {"merchant", "state", "descending"},
                           {{"id", ColumnType::Integer, true},
                            {"created_at", ColumnType::Instant},
                            {"merchant", ColumnType::Id},
                            {"type", ColumnType::Word},
                            {"name", ColumnType::Text},
                            {"started_by", ColumnType::Id},
                            {"state", ColumnType::Word},
                            {"rows", ColumnType::Integer},
                            {"done", ColumnType::Integer},
                            {"posted", ColumnType::Integer},
                            {"replayed", ColumnType::Integer},
                            {"skipped", ColumnType::Integer},
                            {"refused", ColumnType::Integer},
                            {"error", ColumnType::Text}},
                           importsPage,
                           {jobStateWords.begin(), jobStateWords.end()}};

const Report importErrorsReport{"import-errors",
                                "Rows that an import refused",
                                {"search", "descending"},
                                {{"line", ColumnType::Integer, true},
                                 {"order_no", ColumnType::Id},
                                 {"code", ColumnType::Word},
                                 {"detail", ColumnType::Text}},
                                importErrorsPage};

} // namespace counterfoil::reports
