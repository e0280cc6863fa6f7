#pragma once

#include "core/model/voucher.h"
#include "core/store/engine/connection.h"

#include <functional>

namespace counterfoil::store {

/// An append-only table that repeats a part of each posting in another order. Its key starts with (owner, seq).
struct DerivedTable {
    SqlText name;
    SqlText owner;
    bool ownerIsText;
    /// The integer columns after owner and seq, each with a comma before it.
    SqlText figures;
    int figureCount;
    /// How many text columns end the figures.
    int textCount = 0;
};

enum Derived : std::size_t { Entries, StockMoves, VoucherRefs, VoucherNumbers, HoldMoves };

inline constexpr std::array derivedTables{
    DerivedTable{"entries", "account_id", false, ", line, day, amount, balance_after", 4},
    DerivedTable{"stock_moves", "item_id", false,
                 ", day, on_hand_change, reserved_change, on_hand_after, reserved_after, version_after", 6},
    DerivedTable{"voucher_refs", "ref_seq", false, "", 0},
    DerivedTable{"voucher_numbers", "number", true, "", 0},
    DerivedTable{"hold_moves", "account_id", false, ", line, day, amount", 3},
};

/// Calls visit(table, owner, seq, figures...) for each row that a voucher gives. The writer inserts these rows, and
/// `verify` expects exactly them.
template <class Visit>
void forEachDerivedRow(const Voucher& voucher, const Posting& posting, Visit visit) {
    int number = 0;
    for (const Line& line : posting.lines) {
        visit(Entries, line.account, voucher.seq, number++, voucher.date, line.change, line.after);
    }
    number = 0;
    for (const Line& hold : posting.holds) {
        visit(HoldMoves, hold.account, voucher.seq, number++, voucher.date, hold.change);
    }
    for (const StockMove& move : posting.moves) {
        visit(StockMoves, move.item, voucher.seq, voucher.date, move.onHandChange, move.reservedChange,
              move.after.onHand, move.after.reserved, move.after.version);
    }
    if (posting.ref) {
        visit(VoucherRefs, posting.ref->seq, voucher.seq);
    }
    for (const std::string& outsideNumber : posting.numbers) {
        visit(VoucherNumbers, outsideNumber, voucher.seq);
    }
}

/// Takes a row as text that is equal only for equal rows.
using RowVisitor = std::function<void(Seq, std::string_view row)>;

/// The rows of one table that a voucher should have.
void expectedRows(Derived table, const Voucher& voucher, const Posting& posting, const RowVisitor& visit);
/// All the rows that the table has, in flat memory.
void scanRows(Connection& db, const DerivedTable& table, const RowVisitor& visit);

/// What the table standings repeats of a standing, for its guard and its indexes.
inline auto standingColumns(const Standing& standing) {
    return std::tuple(standing.revision, standing.dueAt().value_or(Instant()), standing.state.word(),
                      standing.exception ? wordOf(standing.exception->state) : "");
}

/// The standings as a table to scan, and the row that a standing should have there.
inline constexpr DerivedTable standingsTable{"standings", "seq", false, ", revision, expires_at, state, exception",
                                             2,           2};
std::string expectedRow(const Standing& standing);

/// A standing's row, not parsed, since `verify` must be able to look at one that is damaged.
struct StoredStanding {
    std::int64_t revision = 0;
    std::string image;
};

std::map<Seq, StoredStanding> findStoredStandings(Connection& db, const std::vector<Seq>& vouchers);

} // namespace counterfoil::store
