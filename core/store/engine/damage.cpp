#include "core/store/engine/damage.h"

#include "core/store/engine/table_copy.h"

namespace counterfoil::store {
namespace {

bool passesCheck(Connection& db, const TableLayout& table) {
    std::string type;
    std::string text;
    for (Result row = db.query(Sql("CHECK TABLE ?", Sql::identifier(table.name))); row.next();) {
        std::string tableAndOperation;
        row.read(tableAndOperation, tableAndOperation, type, text);
    }
    // The last row is the verdict. Any but these two means that the check itself failed, as on a lock.
    if (type != "status" && text != "Corrupt") {
        throw DatabaseError(DatabaseError::Cause::Other, "Database: could not check " + table.name + ": " + text);
    }
    return type == "status";
}

} // namespace

std::optional<std::string> findDamagedTable(Address address, const std::function<void()>& beforeEach) {
    // One statement reads a whole table.
    address.timeout = std::chrono::hours(6);
    Connection db(address);
    for (const TableLayout& table : describeTables(db)) {
        beforeEach();
        if (!passesCheck(db, table) || (address.fileIsWhole && !address.fileIsWhole(table.name))) {
            noteDamage();
            return table.name;
        }
    }
    return std::nullopt;
}

} // namespace counterfoil::store
