#include "core/store/ledger/journal_mark.h"

#include "core/store/ledger/head.h"

namespace counterfoil::store {

Seq JournalMark::read(Connection& db) const {
    return db.value<Seq>(Sql("SELECT last_seq FROM ? WHERE id = 1", Sql(table_))).value();
}

void JournalMark::advance(Connection& db, Seq from, Seq to, const std::function<void()>& write) const {
    try {
        begin(db);
        if (db.execute(Sql("UPDATE ? SET last_seq = ? WHERE id = 1 AND last_seq = ?", Sql(table_), to, from)) == 1) {
            write();
        }
        commit(db);
    } catch (const DatabaseError& error) {
        if (error.cause() != DatabaseError::Cause::Contention) {
            throw;
        }
        rollBack(db);
    }
}

} // namespace counterfoil::store
