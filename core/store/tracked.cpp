#include "core/store/tracked.h"

#include "core/model/phrase.h"
#include "core/model/problem.h"
#include "core/store/merchants.h"
#include "core/store/vouchers.h"

namespace counterfoil::store {
namespace {

std::vector<Seq> vouchersKnownBy(Connection& db, const std::string& number) {
    std::vector<Seq> seqs = db.all(Sql("SELECT seq FROM vouchers WHERE order_no = ? LIMIT ?", number, maxPageRows),
                                   [](Result& row) { return row.take<Seq>(); });
    if (const auto seq = seqOfNumber(number)) {
        seqs.push_back(*seq);
    }
    for (const Voucher& voucher : findVouchersByNumber(db, number)) {
        seqs.push_back(voucher.seq);
        if (const auto ref = decodePosting(voucher.posting).ref) {
            seqs.push_back(ref->seq);
        }
    }
    return seqs;
}

/// `standingsIndex` is the one to walk, if any narrows the list more than the vouchers' own.
Page<Tracked> trackedPage(Connection& db, const Sql& condition, const std::optional<Sql>& standingsIndex,
                          const Filter& filter) {
    const auto merchant = merchantIn(db, filter);
    const bool named = filter.search || filter.orderNo;
    const bool byStanding = standingsIndex && !named;
    Sql sql = byStanding
                  ? Sql("SELECT s.seq FROM standings s FORCE INDEX (?) STRAIGHT_JOIN vouchers v", *standingsIndex)
                  : Sql("SELECT v.seq FROM vouchers v FORCE INDEX (?) STRAIGHT_JOIN standings s",
                        named ? Sql("PRIMARY, once") : Sql("by_kind, by_merchant"));
    const SqlText seq = byStanding ? SqlText("s.seq") : SqlText("v.seq");
    sql.add(" ON v.seq = s.seq WHERE ?", condition);
    if (filter.search) {
        sql.add(" AND v.seq IN (?)", vouchersKnownBy(db, *filter.search));
    }
    sql.addIf(" AND v.merchant_id = ?", merchant).addIf(" AND v.order_no = ?", filter.orderNo);
    sql.addIf(" AND v.amount >= ?", filter.minAmount).addIf(" AND v.amount <= ?", filter.maxAmount);
    sql.addIf(" AND v.day >= ?", filter.from).addIf(" AND v.day <= ?", filter.to);
    sql.add("?", seqsWithinDates(db, seq, filter));
    orderByNumber(sql, seq, filter);
    const Page<Seq> page = fetchPage(
        db, sql, filter.limit, [](Result& row) { return row.take<Seq>(); },
        [](Seq last) { return std::to_string(last.value); });
    return {findTracked(db, page.rows), page.next};
}

} // namespace

std::vector<Tracked> findTracked(Connection& db, const std::vector<Seq>& vouchers) {
    std::unordered_map<Seq, Tracked> found;
    for (Voucher& voucher : findVouchers(db, vouchers, Raw::Without)) {
        Tracked& tracked = found[voucher.seq];
        tracked.posting = decodePosting(voucher.posting);
        tracked.voucher = std::move(voucher);
    }
    for (Standing& standing : findStandings(db, vouchers)) {
        found[standing.voucher].standing = std::move(standing);
    }
    std::vector<Tracked> inOrder;
    inOrder.reserve(vouchers.size());
    for (const Seq seq : vouchers) {
        inOrder.push_back(found.at(seq));
    }
    return inOrder;
}

Tracked requireTracked(Connection& db, const VoucherKey& key, std::string_view kind) {
    const auto voucher = findVoucher(db, key);
    if (!voucher || voucher->kind != kind) {
        throw Failure(Code::NotFound, Phrase::of("No %1 has the number %2.", kind, quote(key.name.value)));
    }
    return {*voucher, decodePosting(voucher->posting), standingOf(db, voucher->seq)};
}

Page<Tracked> listTracked(Connection& db, std::string_view kind, const Filter& filter) {
    return trackedPage(db, Sql("v.kind = ?", kind).addIf(" AND s.state = ?", filter.state),
                       filter.state ? std::optional(Sql("by_state")) : std::nullopt, filter);
}

Page<Tracked> listExceptions(Connection& db, const Filter& filter) {
    return trackedPage(db, Sql("s.exception > ''").addIf(" AND s.exception = ?", filter.state), Sql("by_exception"),
                       filter);
}

std::int64_t countInState(Connection& db, std::string_view kind, std::string_view state) {
    return db
        .value<std::int64_t>(Sql("SELECT COUNT(*) FROM standings s FORCE INDEX (by_state) STRAIGHT_JOIN vouchers v "
                                 "ON v.seq = s.seq WHERE s.state = ? AND v.kind = ?",
                                 state, kind))
        .value();
}

bool paymentsAwaitOrders(Connection& db) {
    return db
        .query(Sql("SELECT 1 FROM standings s FORCE INDEX (by_state) STRAIGHT_JOIN vouchers v ON v.seq = s.seq "
                   "WHERE s.state = ? AND v.merchant_id = ? LIMIT 1",
                   states::inSuspense, platform))
        .next();
}

std::int64_t countOpenExceptions(Connection& db) {
    return db.value<std::int64_t>(Sql("SELECT COUNT(*) FROM standings WHERE exception = ?", states::open)).value();
}

} // namespace counterfoil::store
