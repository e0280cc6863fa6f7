#pragma once

#include "core/store/engine/cluster.h"
#include "core/store/engine/sql.h"

#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

class QSqlDatabase;
class QSqlQuery;

namespace counterfoil::store {

class Pipeline;
struct RoundTrip;

class DatabaseError : public std::runtime_error {
public:
    enum class Cause {
        Disconnected, ///< no connection, or it broke; a COMMIT that was under way may or may not have happened
        Contention,   ///< a deadlock, a lock time-out, or a guarded row that had changed
        DuplicateKey,
        Damaged, ///< a table or index is damaged on disk
        Other,
    };

    DatabaseError(Cause cause, const std::string& message) : std::runtime_error(message), cause_(cause) {}

    Cause cause() const { return cause_; }
    /// Whether the same work may well succeed if it is tried again.
    bool transient() const { return cause_ == Cause::Disconnected || cause_ == Cause::Contention; }

private:
    Cause cause_;
};

/// Whether this process has met damage in its database. It is never forgotten, since only a restore mends it.
bool hasMetDamage();
void noteDamage();

/// The rows of a SELECT, all in memory. Read a row's columns from left to right with take() or read().
class Result {
public:
    /// What was sent, in order: one query, or on Galera one for each statement.
    explicit Result(std::vector<std::unique_ptr<QSqlQuery>> queries);
    Result(Result&&) noexcept;
    ~Result();

    bool next();
    /// Goes on to the rows of a further SELECT of the same round trip.
    void nextSelect();

    template <class Value>
    Value take() {
        Value value{};
        get(value);
        return value;
    }

    template <class... Values>
    void read(Values&... values) {
        (get(values), ...);
    }

private:
    void skipToSelect();
    void nextStatement();
    QSqlQuery& query() { return *queries_[current_]; }
    bool skipNull();
    void get(std::string& bytes);
    void get(std::int64_t& number);
    void get(WideSum& sum) { sum = parseWideSum(take<std::string>()); }
    void get(int& number) { number = static_cast<int>(take<std::int64_t>()); }
    void get(bool& flag) { flag = take<std::int64_t>() != 0; }
    void get(Money& money) { money = Money(take<std::int64_t>()); }
    void get(Date& date) { date = Date(std::chrono::days(take<std::int64_t>())); }
    void get(Instant& instant) { instant = Instant(std::chrono::milliseconds(take<std::int64_t>())); }
    void get(Currency& currency);
    void get(Hash& hash);

    template <class Tag, class Value>
    void get(Strong<Tag, Value>& id) {
        get(id.value);
    }

    template <class Value>
    void get(std::optional<Value>& value) {
        value = skipNull() ? std::nullopt : std::optional(take<Value>());
    }

    std::vector<std::unique_ptr<QSqlQuery>> queries_;
    std::size_t current_ = 0;
    int column_ = 0;
};

/// A row as the database sent it, with numbers in decimal. It lasts only for the call that is given it.
using RawRow = std::span<const std::optional<std::string_view>>;

/// One session with the database, used by one thread at a time. Every failure is a DatabaseError.
/// Statements commit one by one unless a transaction was begun; the isolation level is READ COMMITTED.
///
/// On Galera every statement is a round trip of its own, and text. A node that aborts the transaction during a bulk
/// command, or during any but the last of several statements, may not say so, and commits what follows by itself.
class Connection {
public:
    explicit Connection(const Address& address);
    ~Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// For opening another session with the same database.
    const Address& address() const { return address_; }

    /// Runs statements separated by semicolons in one round trip, and returns the rows of the first SELECT.
    Result query(const Sql& sql);
    /// Runs statements separated by semicolons in one round trip, and returns how many rows the last changed.
    /// `onStatement` is called as each one ends.
    std::int64_t execute(const Sql& sql, const std::function<void()>& onStatement = {});
    /// The same for what a Script has gathered.
    void execute(const RoundTrip& trip, const std::function<void()>& onStatement = {});

    /// Runs one SELECT, and gives `take` each row as it arrives, for a fraction of the CPU and in flat memory. `take`
    /// must not use this connection, nor keep the database waiting for long.
    void stream(const Sql& select, const std::function<void(RawRow)>& take);

    /// Each row as `read(Result&)` makes it.
    template <class Read>
    auto all(const Sql& sql, Read read) {
        std::vector<std::invoke_result_t<Read, Result&>> rows;
        for (Result result = query(sql); result.next();) {
            rows.push_back(read(result));
        }
        return rows;
    }

    /// The first row, if there is one.
    template <class Read>
    auto first(const Sql& sql, Read read) {
        Result result = query(sql);
        return result.next() ? std::optional(read(result)) : std::nullopt;
    }

    /// The first column of the first row; empty if there is no row or it is NULL.
    template <class Value>
    std::optional<Value> value(const Sql& sql) {
        Result result = query(sql);
        return result.next() ? result.take<std::optional<Value>>() : std::nullopt;
    }

private:
    struct Release {
        void operator()(QSqlDatabase* database) const;
    };

    /// What to send for it. Throws if it writes and the disk is nearly full.
    std::vector<std::string_view> commandsOf(const Sql& sql) const;
    std::unique_ptr<QSqlQuery> send(std::string_view command);

    Address address_;
    std::unique_ptr<QSqlDatabase, Release> database_;
    std::optional<Cluster::Tether> tether_;
    bool onGalera_ = false;
    /// Null where the bulk protocol is not used.
    std::unique_ptr<Pipeline> pipeline_;
};

} // namespace counterfoil::store
