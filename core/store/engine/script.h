#pragma once

#include "core/store/engine/connection.h"

#include <functional>

namespace counterfoil::store {

/// Statements that return no rows, sent in order and in as few round trips as their size allows.
class Script {
public:
    explicit Script(Connection& db) : send_([&db](const Sql& roundTrip) { db.execute(roundTrip); }) {}
    /// Keeps the round trips, to be run later.
    explicit Script(std::vector<Sql>& kept) : send_([&kept](Sql roundTrip) { kept.push_back(std::move(roundTrip)); }) {}

    /// Adds one statement. With `mustChange` it is guarded: if it changes another number of rows, the statements after
    /// it are not run, and its round trip is a DatabaseError of contention.
    void add(const Sql& statement, std::optional<std::int64_t> mustChange = std::nullopt);
    /// Sends what has not been sent yet.
    void run();
    /// How many have been added, as the database counts them: a guard is one too.
    int statements() const { return statements_; }

private:
    std::function<void(Sql)> send_;
    Sql pending_;
    int statements_ = 0;
};

/// A multi-row INSERT of any length.
class Insert {
public:
    /// `head` ends in "VALUES "; `tail` is empty or an ON DUPLICATE KEY clause.
    Insert(Script& script, Sql head, SqlText tail = "") : script_(script), head_(std::move(head)), tail_(tail) {}

    template <class... Values>
    void row(const Values&... values) {
        statement_.add("??", statement_.text().empty() ? head_ : comma_, std::tie(values...));
        finishIfLong();
    }

    /// Hands the rows so far to the script.
    void finish();

private:
    void finishIfLong();

    Script& script_;
    Sql head_;
    SqlText tail_;
    Sql comma_{","};
    Sql statement_;
};

/// New values for a row whose guard column must still be what was read.
struct GuardedRow {
    std::int64_t key;
    std::int64_t guardWas;
    /// One for each of the columns; at least one must differ from what is stored.
    std::vector<Sql> values;
};

struct GuardedTable {
    SqlText name;
    SqlText key;
    SqlText guard;
    std::vector<SqlText> columns;
};

/// Updates many rows with few statements, and fails the script if any guard misses.
void updateGuarded(Script& script, const GuardedTable& table, const std::vector<GuardedRow>& rows);

} // namespace counterfoil::store
