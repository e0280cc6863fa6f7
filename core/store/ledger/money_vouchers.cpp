#include "core/store/ledger/money_vouchers.h"

#include "core/store/ledger/vouchers.h"

namespace counterfoil::store {
namespace {

/// A posting leaves out an empty member, and has its lines first.
constexpr SqlText hasLines = R"(posting LIKE '{"lines":%')";

Sql withLinesWithin(Connection& db, const Filter& dates) {
    return Sql("??", Sql(hasLines), seqsWithinDates(db, "seq", dates))
        .addIf(" AND day >= ?", dates.from)
        .addIf(" AND day <= ?", dates.to);
}

Sql withLinesOn(Date day, const std::vector<std::string_view>& leftOut) {
    return Sql("vouchers FORCE INDEX (by_day) WHERE day = ? AND kind NOT IN (?) AND ?", day, leftOut, Sql(hasLines));
}

std::vector<Seq> selectedSeqs(Connection& db, const Sql& select) {
    return db.all(select, [](Result& row) { return row.take<Seq>(); });
}

} // namespace

std::vector<Seq> moneyVouchersOfKinds(Connection& db, const std::vector<std::string_view>& kinds, const Filter& dates) {
    return selectedSeqs(db, Sql("SELECT seq FROM vouchers FORCE INDEX (by_kind) WHERE kind IN (?) AND ? ORDER BY seq",
                                kinds, withLinesWithin(db, dates)));
}

std::vector<Seq> moneyVouchersOfDay(Connection& db, Date day, const std::vector<std::string_view>& leftOut,
                                    std::size_t most) {
    return selectedSeqs(db, Sql("SELECT seq FROM ? ORDER BY seq LIMIT ?", withLinesOn(day, leftOut), most));
}

std::int64_t countMoneyVouchers(Connection& db, Date day, const std::vector<std::string_view>& leftOut,
                                Stretch stretch) {
    const Sql count("SELECT COUNT(*) FROM ? AND seq > ? AND seq <= ?", withLinesOn(day, leftOut), stretch.after,
                    stretch.last);
    return db.value<std::int64_t>(count).value();
}

Sample sampleMoneyVouchers(Connection& db, const Filter& dates, const std::string& seed, std::int64_t size) {
    const Sql population("vouchers FORCE INDEX (PRIMARY) WHERE ?", withLinesWithin(db, dates));
    const Sql lowest("SELECT seq, CAST(SHA2(CONCAT(?, seq), 256) AS BINARY) AS drawn FROM ? ORDER BY drawn LIMIT ?",
                     seed + ':', population, size);
    return {db.all(lowest, [](Result& row) { return Sample::Drawn{row.take<Seq>(), row.take<std::string>()}; }),
            db.value<std::int64_t>(Sql("SELECT COUNT(*) FROM ?", population)).value()};
}

} // namespace counterfoil::store
