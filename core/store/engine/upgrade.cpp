#include "core/store/engine/upgrade.h"

#include "core/store/engine/schema.h"
#include "core/values/problem.h"

#include <thread>

namespace counterfoil::store {
namespace {

Address withoutHurry(Address address) {
    address.timeout = std::chrono::hours(24);
    return address;
}

/// The account and host of another server, if one runs. A server asks for due jobs several times a second, so one of
/// its sessions has always just been used. An idle session has not, and one that waits to upgrade is left out.
std::optional<std::string> anotherServer(Connection& db) {
    const Sql justUsed("FROM information_schema.processlist WHERE db = DATABASE() AND id <> CONNECTION_ID() "
                       "AND time <= 1 AND NOT state <=> 'User lock'");
    const auto sessions = db.all(Sql("SELECT id ?", justUsed), [](Result& row) { return row.take<std::int64_t>(); });
    if (sessions.empty()) {
        return std::nullopt;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2100));
    return db.value<std::string>(
        Sql("SELECT CONCAT_WS('@', user, NULLIF(host, '')) ? AND id IN (?)", justUsed, sessions));
}

} // namespace

bool needsUpgrade(Connection& db) {
    return hasSchema(db) && !holdsUnfinishedRestore(db) &&
           (!isMigrated(db) || db.query(Sql("SHOW TABLES LIKE 'unfinished\\_upgrade'")).next());
}

Upgrade::Upgrade(const Address& address) : db_(withoutHurry(address)) {}

bool Upgrade::awaitTurn() {
    return lockMigrations(db_, std::chrono::seconds(1));
}

void Upgrade::begin() {
    // It would go on writing as the older schema wants, and fail to read the newer.
    if (const auto other = isMigrated(db_) ? std::nullopt : anotherServer(db_)) {
        throw Failure(Code::WrongState, "This book must be upgraded, but an older server is still using it, or another "
                                        "program that asks as often. Stop every server of the book and try again; the "
                                        "book was not changed. That one is connected as " +
                                            quote(*other) + '.');
    }
    db_.execute(Sql("CREATE TABLE IF NOT EXISTS unfinished_upgrade (id TINYINT NOT NULL PRIMARY KEY) ENGINE = InnoDB"));
}

void Upgrade::finish() {
    db_.execute(Sql("DROP TABLE unfinished_upgrade"));
}

} // namespace counterfoil::store
