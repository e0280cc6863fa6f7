#include "core/store/ledger/derived_rows.h"

#include "core/store/engine/page.h"

namespace counterfoil::store {

void expectedRows(Derived table, const Voucher& voucher, const Posting& posting, const RowVisitor& visit) {
    forEachDerivedRow(voucher, posting, [&](Derived rowsTable, const auto&... values) {
        if (rowsTable == table) {
            visit(voucher.seq, Sql("?", std::tie(values...)).text());
        }
    });
}

std::string expectedRow(const Standing& standing) {
    return Sql("?", std::tuple_cat(std::tie(standing.voucher, standing.voucher), standingColumns(standing))).text();
}

void scanRows(Connection& db, const DerivedTable& table, const RowVisitor& visit) {
    struct Scanned {
        Sql owner;
        Seq seq;
        Sql row;
    };
    const auto read = [&](Result& result) {
        Scanned scanned{table.ownerIsText ? Sql("?", result.take<std::string>())
                                          : Sql("?", result.take<std::int64_t>()),
                        result.take<Seq>()};
        scanned.row.add("(?,?", scanned.owner, scanned.seq);
        for (int figure = 0; figure < table.figureCount; ++figure) {
            scanned.row.add(",?", result.take<std::int64_t>());
        }
        for (int text = 0; text < table.textCount; ++text) {
            scanned.row.add(",?", result.take<std::string>());
        }
        scanned.row.add(")");
        return scanned;
    };

    constexpr std::size_t pageRows = 10'000;
    const Sql owner(table.owner);
    const Sql select("SELECT ?, seq? FROM ? FORCE INDEX (PRIMARY)", owner, Sql(table.figures), Sql(table.name));
    for (Sql rest("TRUE");;) {
        std::vector<Scanned> page =
            db.all(Sql("? WHERE ? ORDER BY ?, seq LIMIT ?", select, rest, owner, pageRows), read);
        const bool more = page.size() == pageRows;
        if (more) {
            // The page may have cut through the lines of its last owner and seq, so those are read again, whole.
            const Scanned last = page.back();
            std::erase_if(
                page, [&](const Scanned& one) { return one.seq == last.seq && one.owner.text() == last.owner.text(); });
            std::ranges::move(db.all(Sql("? WHERE ? = ? AND seq = ?", select, owner, last.owner, last.seq), read),
                              std::back_inserter(page));
            rest = Sql("(? > ? OR (? = ? AND seq > ?))", owner, last.owner, owner, last.owner, last.seq);
        }
        for (const Scanned& scanned : page) {
            visit(scanned.seq, scanned.row.text());
        }
        if (!more) {
            return;
        }
    }
}

std::map<Seq, StoredStanding> findStoredStandings(Connection& db, const std::vector<Seq>& vouchers) {
    std::map<Seq, StoredStanding> found;
    forEachMatch(db, Sql("SELECT seq, revision, image FROM standings WHERE seq IN "), vouchers, [&](Result& row) {
        StoredStanding& standing = found[row.take<Seq>()];
        row.read(standing.revision, standing.image);
    });
    return found;
}

} // namespace counterfoil::store
