#pragma once

#include "core/store/engine/connection.h"

#include <functional>
#include <variant>

// Whole tables as plain values, whatever their columns are.
namespace counterfoil::store {

/// NULL, a number or bytes.
using StoredValue = std::variant<std::monostate, WideSum, std::string>;
using StoredRow = std::vector<StoredValue>;

struct TableLayout {
    enum class Type { Integer, Decimal, Bytes, Blob };

    struct Column {
        std::string name;
        Type type;
    };

    std::vector<std::string> columnNames() const;

    std::string name;
    std::vector<Column> columns;
    /// The primary key, as places in `columns`.
    std::vector<std::size_t> key;
};

/// The tables that the applied migrations have made, by name.
std::vector<TableLayout> describeTables(Connection& db);

/// Passes on every row in the order of its key, in pages of about a megabyte or else of one row.
void readTable(Connection& db, const TableLayout& table,
               const std::function<void(const std::vector<StoredRow>&)>& take);

void emptyTable(Connection& db, const TableLayout& table);
void insertRows(Connection& db, const TableLayout& table, const std::vector<StoredRow>& rows);

} // namespace counterfoil::store
