#include "core/store/engine/connection.h"

#include "core/store/engine/client_library.h"
#include "core/store/engine/free_space.h"
#include "core/store/engine/pipeline.h"

#include <QRegularExpression>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QVariant>

#include <algorithm>
#include <atomic>
#include <mutex>

namespace counterfoil::store {
namespace {

using Cause = DatabaseError::Cause;

Cause causeOf(int number) {
    switch (number) {
    case 1062:
        return Cause::DuplicateKey;
    case 1205: // lock wait time-out
    case 1213: // deadlock, or a Galera conflict at COMMIT
    case 1231: // a guard of a Script missed
        return Cause::Contention;
    case 126:  // the storage engine's own numbers for a damaged table,
    case 180:  // and index
    case 1034: // a page that fails its checksum
    case 1712: // an index that is marked as damaged
    case 1877: // a table that is
    case 1932: // a table whose file is missing
        return Cause::Damaged;
    case 1040: // too many connections
    case 1047: // a Galera node that is not ready
    case 1053: // shutting down
    case 1152: // aborted connection
    case 1158: // network errors and time-outs, to 1161
    case 1159:
    case 1160:
    case 1161:
    case 1180: // a COMMIT that failed halfway, as when a Galera node loses the others
    case 1317: // interrupted
    case 1927: // killed
    case 2002: // no server on the socket, or on the port
    case 2003:
    case 2006: // gone away
    case 2013: // lost during a query
    case 2026: // TLS broke
    case 4031: // MySQL closed an idle connection
        return Cause::Disconnected;
    default:
        return Cause::Other;
    }
}

std::atomic<bool> damageMet = false;

DatabaseError errorFrom(const QSqlError& error) {
    const QString text = error.databaseText().isEmpty() ? error.text() : error.databaseText();
    // This error only wraps the storage engine's, whose number is the first in its text in every language.
    constexpr int fromEngine = 1030;
    const int number = error.nativeErrorCode().toInt();
    const bool damaged = causeOf(number == fromEngine ? QRegularExpression("\\d+").match(text).captured().toInt()
                                                      : number) == Cause::Damaged;
    if (damaged) {
        noteDamage();
        // The server's own words advise dropping or repairing the table, which would lose rows.
        return {Cause::Damaged, "The database's files are damaged (error " + std::to_string(number) +
                                    "). Restore the book from a backup; `counterfoil verify` says more."};
    }
    return {causeOf(number), "Database: " + text.simplified().toStdString()};
}

void requireSuccess(const QSqlQuery& query) {
    const QSqlError error = query.lastError().isValid() ? query.lastError() : lastErrorUnder(*query.driver());
    if (error.isValid()) {
        throw errorFrom(error);
    }
}

/// Moves to the next statement's result. Qt answers false both after the last one and on an error.
bool advance(QSqlQuery& query) {
    const bool more = query.nextResult();
    requireSuccess(query);
    return more;
}

QString connectOptions(const Address& address) {
    // The driver sets no time-outs of its own.
    const auto seconds = [&](int usual) { return address.timeout ? address.timeout->count() : usual; };
    QString options = QString("MYSQL_OPT_CONNECT_TIMEOUT=%1;MYSQL_OPT_READ_TIMEOUT=%2;MYSQL_OPT_WRITE_TIMEOUT=%3")
                          .arg(seconds(5))
                          .arg(seconds(120))
                          .arg(seconds(30));
    if (!address.socket.empty()) {
        options += ";UNIX_SOCKET=" + QString::fromStdString(address.socket);
    }
    if (!address.tlsCa.empty()) {
        options += ";SSL_CA=" + QString::fromStdString(address.tlsCa);
    }
    return options;
}

// The driver starts and stops the client library as its instances come and go, without a lock of its own.
std::mutex driverMutex;

} // namespace

void noteDamage() {
    damageMet = true;
}

bool hasMetDamage() {
    return damageMet;
}

Result::Result(std::vector<std::unique_ptr<QSqlQuery>> queries) : queries_(std::move(queries)) {
    skipToSelect();
}

Result::Result(Result&&) noexcept = default;
Result::~Result() = default;

bool Result::next() {
    column_ = 0;
    return query().next();
}

void Result::nextSelect() {
    nextStatement();
    skipToSelect();
}

void Result::skipToSelect() {
    while (!query().isSelect()) {
        nextStatement();
    }
}

void Result::nextStatement() {
    if (current_ + 1 < queries_.size()) {
        ++current_;
    } else if (!advance(query())) {
        throw std::logic_error("A query needs a statement that returns rows.");
    }
}

bool Result::skipNull() {
    const bool null = query().isNull(column_);
    column_ += null ? 1 : 0;
    return null;
}

void Result::get(std::string& bytes) {
    bytes = query().value(column_++).toByteArray().toStdString();
}

void Result::get(std::int64_t& number) {
    number = query().value(column_++).toLongLong();
}

void Result::get(Currency& currency) {
    currency = Currency::stored(take<std::string>());
}

void Result::get(Hash& hash) {
    auto bytes = take<std::string>();
    bytes.resize(hash.size());
    std::ranges::copy(bytes, hash.begin());
}

void Connection::Release::operator()(QSqlDatabase* database) const {
    const std::scoped_lock lock(driverMutex);
    const QString name = database->connectionName();
    delete database;
    QSqlDatabase::removeDatabase(name);
}

Connection::Connection(const Address& address) : address_(address) {
    static std::atomic<qint64> opened = 0;
    {
        const std::scoped_lock lock(driverMutex);
        database_.reset(new QSqlDatabase(QSqlDatabase::addDatabase("QMYSQL", QString::number(++opened))));
    }
    const Host host = address.cluster ? address.cluster->chosen(address) : Host{address.host, address.port};
    database_->setHostName(QString::fromStdString(host.name));
    database_->setPort(host.port);
    database_->setUserName(QString::fromStdString(address.user));
    database_->setPassword(QString::fromStdString(address.password));
    database_->setDatabaseName(QString::fromStdString(address.database));
    database_->setConnectOptions(connectOptions(address));
    // Otherwise every SUM would pass through a double.
    database_->setNumericalPrecisionPolicy(QSql::HighPrecision);

    if (!openWithTlsOf(address, *database_) && address.revive && errorFrom(database_->lastError()).transient()) {
        address.revive();
        openWithTlsOf(address, *database_);
    }
    if (!database_->isOpen()) {
        throw errorFrom(database_->lastError());
    }
    if (address.cluster) {
        tether_.emplace(address.cluster, host, socketOf(*database_));
    }
    // The versioned comments are run by MariaDB alone.
    onGalera_ = value<bool>(Sql("SELECT 0 /*M! + @@wsrep_on */")).value_or(false);
    if (st_mysql* handle = onGalera_ ? nullptr : bulkHandleOf(*database_)) {
        pipeline_ = std::make_unique<Pipeline>(*handle);
    }
    // A Galera node must catch up before it answers.
    execute(Sql("SET SESSION sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION', autocommit = 1, "
                "innodb_lock_wait_timeout = 5 /*M! , wsrep_sync_wait = 1 */;"
                "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED"));
}

Connection::~Connection() = default;

std::vector<std::string_view> Connection::commandsOf(const Sql& sql) const {
    requireFreeSpaceFor(sql, address_);
    return onGalera_ ? sql.statements() : std::vector<std::string_view>{sql.text()};
}

std::unique_ptr<QSqlQuery> Connection::send(std::string_view command) {
    auto query = std::make_unique<QSqlQuery>(*database_);
    query->setForwardOnly(true);
    if (!query->exec(QString::fromUtf8(command.data(), std::ssize(command)))) {
        throw errorFrom(query->lastError());
    }
    // Qt reports no error for an answer that broke off.
    requireSuccess(*query);
    return query;
}

Result Connection::query(const Sql& sql) {
    std::vector<std::unique_ptr<QSqlQuery>> queries;
    std::ranges::transform(commandsOf(sql), std::back_inserter(queries), std::bind_front(&Connection::send, this));
    return Result(std::move(queries));
}

void Connection::stream(const Sql& select, const std::function<void(RawRow)>& take) {
    if (const QSqlError error = streamRows(*database_, select.text(), take); error.isValid()) {
        throw errorFrom(error);
    }
}

std::int64_t Connection::execute(const Sql& sql, const std::function<void()>& onStatement) {
    std::int64_t changed = 0;
    for (const std::string_view command : commandsOf(sql)) {
        const auto query = send(command);
        do {
            changed = query->numRowsAffected();
            if (onStatement) {
                onStatement();
            }
        } while (advance(*query));
    }
    return changed;
}

void Connection::execute(const RoundTrip& trip, const std::function<void()>& onStatement) {
    if (pipeline_) {
        requireFreeSpace(address_);
        const QSqlError error = pipeline_->run(trip, onStatement);
        if (!error.isValid()) {
            return;
        }
        // Any of the database's clients can use these up. The pipeline prepares before it sends anything.
        constexpr int tooManyPreparedStatements = 1461;
        if (error.nativeErrorCode().toInt() != tooManyPreparedStatements) {
            throw errorFrom(error);
        }
    }
    execute(trip.asText(), onStatement);
}

} // namespace counterfoil::store
