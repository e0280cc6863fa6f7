#include "core/model/import.h"

#include "core/values/message.h"
#include "core/values/problem.h"
#include "core/values/words.h"

namespace counterfoil {
namespace {

constexpr std::array<std::string_view, 4> importTypeWords{"vouchers", "stock", "opening-balances", "stock-count"};

} // namespace

std::string_view wordOf(ImportType type) {
    return importTypeWords.at(static_cast<std::size_t>(type));
}

ImportType parseImportType(std::string_view word) {
    if (const auto found = enumOf<ImportType>(importTypeWords, word)) {
        return *found;
    }
    throw Failure(
        Code::InvalidRequest,
        Message::of("An import's type is vouchers, stock, stock-count or opening-balances, not %1.", quote(word)));
}

json::object toJson(const Import& import) {
    const auto& [job, order, counts, ignoredColumns, approvedBy, forecast] = import;
    json::object object{{"id", job.id.value},
                        {"type", wordOf(order.type)},
                        {"name", order.fileName},
                        {"state", wordOf(job.state)},
                        {"rows", job.progress.total},
                        {"done", job.progress.done},
                        {"posted", counts.posted},
                        {"replayed", counts.replayed},
                        {"skipped", counts.skipped},
                        {"refused", counts.refused},
                        {"ignored_columns", json::array(ignoredColumns.begin(), ignoredColumns.end())},
                        {"created_at", formatInstant(job.createdAt)}};
    if (order.dryRun) {
        object["dry_run"] = true;
    }
    if (forecast) {
        object["forecast"] = *forecast;
    }
    if (job.endedAt) {
        object["ended_at"] = formatInstant(*job.endedAt);
    }
    if (job.error) {
        object["error"] = job.error->english();
    }
    return object;
}

json::object toJson(const BadRow& row) {
    json::object object{{"line", row.line}, {"code", row.code}, {"detail", row.detail.english()}};
    if (!row.orderNo.empty()) {
        object["order_no"] = row.orderNo;
    }
    return object;
}

} // namespace counterfoil
