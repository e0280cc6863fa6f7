#include "core/store/engine/table_copy.h"

#include "core/store/engine/schema.h"

#include <algorithm>
#include <map>

namespace counterfoil::store {
namespace {

using ColumnType = TableLayout::Type;

constexpr std::int64_t mostRowsCopied = 4000;
constexpr std::int64_t mostBytesCopied = 1024 * 1024;

ColumnType columnTypeOf(const std::string& name) {
    if (name.ends_with("int")) {
        return ColumnType::Integer;
    }
    if (name.ends_with("binary")) {
        return ColumnType::Bytes;
    }
    if (name.ends_with("blob")) {
        return ColumnType::Blob;
    }
    if (name == "decimal") {
        return ColumnType::Decimal;
    }
    throw std::logic_error("A backup cannot copy a column of the type " + name + ".");
}

Sql identifiers(const std::vector<std::string>& names) {
    std::vector<Sql> each;
    std::ranges::transform(names, std::back_inserter(each), &Sql::identifier);
    return Sql("?", each);
}

void addStoredValue(Sql& sql, const StoredValue& value) {
    if (const auto* number = std::get_if<WideSum>(&value)) {
        sql.add("?", *number);
    } else if (const auto* bytes = std::get_if<std::string>(&value)) {
        sql.add("?", *bytes);
    } else {
        sql.add("NULL");
    }
}

StoredValue takeStoredValue(Result& row, ColumnType type) {
    if (type == ColumnType::Integer) {
        const auto number = row.take<std::optional<std::int64_t>>();
        return number ? StoredValue(WideSum{*number}) : StoredValue();
    }
    auto bytes = row.take<std::optional<std::string>>();
    if (!bytes) {
        return {};
    }
    return type == ColumnType::Decimal ? StoredValue(parseWideSum(*bytes)) : StoredValue(std::move(*bytes));
}

/// FROM to ORDER BY, for the rows after `last`. Spelt out, since MariaDB reads no index range for `(a, b) > (1, 2)`.
Sql rowsAfter(const TableLayout& table, const StoredRow& last) {
    Sql sql("FROM ? FORCE INDEX (PRIMARY) WHERE ?", Sql::identifier(table.name),
            last.empty() ? Sql("TRUE") : Sql("FALSE"));
    Sql equalSoFar;
    std::vector<std::string> key;
    for (const std::size_t column : table.key) {
        key.push_back(table.columns[column].name);
        if (!last.empty()) {
            Sql value;
            addStoredValue(value, last[column]);
            sql.add(" OR (? ? > ?)", equalSoFar, Sql::identifier(key.back()), value);
            equalSoFar.add("? = ? AND ", Sql::identifier(key.back()), value);
        }
    }
    return sql.add(" ORDER BY ?", identifiers(key));
}

/// The driver holds a whole result in memory, so the rows are measured before they are fetched.
std::int64_t rowsThatFit(Connection& db, const TableLayout& table, const Sql& rows) {
    if (std::ranges::count(table.columns, ColumnType::Blob, &TableLayout::Column::type) == 0) {
        return mostRowsCopied;
    }
    Sql size("0");
    for (const auto& [name, type] : table.columns) {
        size.add(" + COALESCE(LENGTH(?), 0)", Sql::identifier(name));
    }
    std::int64_t count = 0;
    std::int64_t bytes = 0;
    for (Result sizes = db.query(Sql("SELECT ? ? LIMIT ?", size, rows, mostRowsCopied)); sizes.next(); ++count) {
        bytes += sizes.take<std::int64_t>();
        if (bytes > mostBytesCopied) {
            break;
        }
    }
    return std::max<std::int64_t>(count, 1);
}

} // namespace

std::vector<std::string> TableLayout::columnNames() const {
    std::vector<std::string> names;
    std::ranges::transform(columns, std::back_inserter(names), &Column::name);
    return names;
}

std::vector<TableLayout> describeTables(Connection& db) {
    std::map<std::string, TableLayout> tables;
    const Sql ours("table_schema = DATABASE() AND CAST(table_name AS BINARY) IN (?)", migratedTables());
    for (Result row = db.query(Sql("SELECT table_name, column_name, data_type FROM information_schema.columns "
                                   "WHERE ? ORDER BY ordinal_position",
                                   ours));
         row.next();) {
        TableLayout& table = tables[row.take<std::string>()];
        table.columns.push_back({row.take<std::string>(), columnTypeOf(row.take<std::string>())});
    }
    for (Result row = db.query(Sql("SELECT table_name, column_name FROM information_schema.statistics "
                                   "WHERE ? AND index_name = 'PRIMARY' ORDER BY seq_in_index",
                                   ours));
         row.next();) {
        TableLayout& table = tables.at(row.take<std::string>());
        table.key.push_back(std::ranges::find(table.columns, row.take<std::string>(), &TableLayout::Column::name) -
                            table.columns.begin());
    }
    std::vector<TableLayout> layouts;
    for (auto& [name, table] : tables) {
        if (table.key.empty()) {
            throw std::logic_error("A backup cannot copy the table " + name + ", which has no primary key.");
        }
        table.name = name;
        layouts.push_back(std::move(table));
    }
    return layouts;
}

void readTable(Connection& db, const TableLayout& table,
               const std::function<void(const std::vector<StoredRow>&)>& take) {
    const Sql columns = identifiers(table.columnNames());
    const auto readRow = [&](Result& result) {
        StoredRow row;
        row.reserve(table.columns.size());
        for (const TableLayout::Column& column : table.columns) {
            row.push_back(takeStoredValue(result, column.type));
        }
        return row;
    };
    for (StoredRow last;;) {
        const Sql rest = rowsAfter(table, last);
        std::vector<StoredRow> rows =
            db.all(Sql("SELECT ? ? LIMIT ?", columns, rest, rowsThatFit(db, table, rest)), readRow);
        if (rows.empty()) {
            return;
        }
        take(rows);
        last = std::move(rows.back());
    }
}

void emptyTable(Connection& db, const TableLayout& table) {
    db.execute(Sql("DELETE FROM ?", Sql::identifier(table.name)));
}

void insertRows(Connection& db, const TableLayout& table, const std::vector<StoredRow>& rows) {
    Sql sql("INSERT INTO ? (?) VALUES ", Sql::identifier(table.name), identifiers(table.columnNames()));
    for (const StoredRow& row : rows) {
        sql.add(&row == rows.data() ? SqlText("(") : SqlText(",("));
        for (const StoredValue& value : row) {
            addStoredValue(sql.add(&value == row.data() ? SqlText("") : SqlText(",")), value);
        }
        sql.add(")");
    }
    db.execute(sql);
}

} // namespace counterfoil::store
