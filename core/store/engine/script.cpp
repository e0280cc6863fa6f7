#include "core/store/engine/script.h"

#include <span>
#include <utility>

namespace counterfoil::store {
namespace {

/// A round trip holds at most twice this and one row, well under the 16 MB that servers allow by default.
constexpr std::size_t longSql = 1024 * 1024;

} // namespace

void Script::add(const Sql& statement, std::optional<std::int64_t> mustChange) {
    pending_.add("??", pending_.text().empty() ? Sql() : Sql(";"), statement);
    // The database has to stop by itself, since a COMMIT may follow in the same round trip. Outside stored programs
    // SQL has no IF, but a switch cannot be set to 2.
    pending_.addIf(";SET SESSION sql_notes = IF(ROW_COUNT() = ?, 1, 2)", mustChange);
    statements_ += mustChange ? 2 : 1;
    if (pending_.text().size() > longSql) {
        run();
    }
}

void Script::run() {
    if (!pending_.text().empty()) {
        send_(std::exchange(pending_, {}));
    }
}

void Insert::finish() {
    if (!statement_.text().empty()) {
        script_.add(std::exchange(statement_, {}).add(tail_));
    }
}

void Insert::finishIfLong() {
    if (statement_.text().size() > longSql) {
        finish();
    }
}

void updateGuarded(Script& script, const GuardedTable& table, const std::vector<GuardedRow>& rows) {
    // The server walks the CASE once for each row.
    constexpr std::size_t rowsPerStatement = 64;
    for (std::size_t at = 0; at < rows.size(); at += rowsPerStatement) {
        const std::span some(rows.data() + at, std::min(rowsPerStatement, rows.size() - at));
        std::vector<Sql> assignments;
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            Sql& assignment = assignments.emplace_back(Sql("? = CASE ?", Sql(table.columns[column]), Sql(table.key)));
            for (const GuardedRow& row : some) {
                assignment.add(" WHEN ? THEN ?", row.key, row.values.at(column));
            }
            assignment.add(" END");
        }
        std::vector<std::tuple<std::int64_t, std::int64_t>> guards;
        for (const GuardedRow& row : some) {
            guards.emplace_back(row.key, row.guardWas);
        }
        const auto keys = guards | std::views::keys;
        script.add(Sql("UPDATE ? FORCE INDEX (PRIMARY) SET ? WHERE ? IN (?) AND (?, ?) IN (?)", Sql(table.name),
                       assignments, Sql(table.key), keys, Sql(table.key), Sql(table.guard), guards),
                   std::ssize(some));
    }
}

} // namespace counterfoil::store
