#include "core/store/ledger/head.h"

#include "core/values/problem.h"

namespace counterfoil::store {
namespace {

Head selectHead(Connection& db, SqlText before, SqlText after) {
    Result row = db.query(Sql("?; SELECT version, last_seq, last_hash, last_time, epoch, first_open_day, "
                              "last_account_id, last_item_id FROM head WHERE id = 1 ?",
                              Sql(before), Sql(after)));
    if (!row.next()) {
        throw DatabaseError(DatabaseError::Cause::Other, "The book has lost its head row.");
    }
    Head head;
    row.read(head.version, head.lastSeq, head.lastHash, head.lastTime, head.epoch, head.firstOpenDay, head.lastAccount,
             head.lastItem);
    return head;
}

} // namespace

std::optional<BookInfo> readBookInfo(Connection& db) {
    return db.first(Sql("SELECT book_id, zone, currency, start_day FROM book WHERE id = 1"), [](Result& row) {
        BookInfo book;
        std::string zoneName;
        row.read(book.id, zoneName, book.currency, book.start);
        const auto zone = Zone::parse(zoneName);
        if (!zone) {
            throw Failure(Code::WrongState,
                          "This machine does not know the book's time zone, " + quote(zoneName) + ".");
        }
        book.zone = *zone;
        return book;
    });
}

void insertBook(Connection& db, const BookInfo& book, const Head& head) {
    begin(db);
    if (db.execute(Sql("INSERT IGNORE INTO book VALUES (1, ?, ?, ?, ?)", book.id, book.zone.name(), book.currency,
                       book.start)) == 1) {
        db.execute(Sql("INSERT INTO head VALUES (1, 0, 0, ?, ?, ?, ?, 0, 0);"
                       "INSERT INTO merchants (id, code, fee_bps) VALUES (0, '', 0)",
                       head.lastHash, head.lastTime, head.epoch, head.firstOpenDay));
    }
    commit(db);
}

void prepareLookups(Connection& db) {
    db.execute(Sql("SET SESSION eq_range_index_dive_limit = 1"));
}

void prepareWriter(Connection& db) {
    // A stalled process would otherwise keep the head lock for 8 hours.
    db.execute(Sql("SET SESSION wait_timeout = 10, net_read_timeout = 10, net_write_timeout = 10"));
    prepareLookups(db);
}

Head beginWrite(Connection& db) {
    return selectHead(db, "START TRANSACTION", "FOR UPDATE");
}

void beginLongWrite(Connection& db) {
    db.execute(Sql("SET SESSION innodb_lock_wait_timeout = 60; START TRANSACTION"));
}

Head lockHead(Connection& db) {
    prepareWriter(db);
    return selectHead(db, "SET SESSION innodb_lock_wait_timeout = 5", "FOR UPDATE");
}

Head beginSnapshot(Connection& db) {
    return selectHead(
        db, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY",
        "");
}

void begin(Connection& db) {
    db.execute(Sql("START TRANSACTION"));
}

void commit(Connection& db) {
    db.execute(Sql("COMMIT"));
}

void begin(Script& script) {
    script.add(Sql("START TRANSACTION"));
}

void commit(Script& script) {
    script.add(Sql("COMMIT"));
}

void rollBack(Connection& db) {
    db.execute(Sql("ROLLBACK"));
}

void ping(Connection& db) {
    db.execute(Sql("DO 0"));
}

void updateHead(Script& script, const Head& head, const Head& was) {
    script.add(Sql("UPDATE head SET version = ?, last_seq = ?, last_hash = ?, last_time = ?, epoch = ?, "
                   "first_open_day = ?, last_account_id = ?, last_item_id = ? "
                   "WHERE id = 1 AND version = ? AND last_hash = ?",
                   head.version, head.lastSeq, head.lastHash, head.lastTime, head.epoch, head.firstOpenDay,
                   head.lastAccount, head.lastItem, was.version, was.lastHash),
               1);
}

} // namespace counterfoil::store
