#include "core/store/payments/tracked.h"

#include "core/model/kinds.h"
#include "core/store/engine/window.h"
#include "core/store/ledger/kept_messages.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/text_search.h"
#include "core/store/ledger/vouchers.h"
#include "core/store/payments/paid_orders.h"
#include "core/values/message.h"
#include "core/values/problem.h"

#include <algorithm>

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

/// A filter as SQL, on the voucher v and its standing s.
struct TrackedCriteria {
    TrackedCriteria(Connection& db, Sql basis, const Filter& filter)
        : merchant(merchantIn(db, filter)), paid(paidOrdersOf(db, filter)), condition(std::move(basis)) {
        condition.addIf(" AND v.merchant_id = ?", merchant).addIf(" AND v.order_no = ?", filter.orderNo);
        condition.addIf(" AND v.amount >= ?", filter.minAmount).addIf(" AND v.amount <= ?", filter.maxAmount);
        condition.addIf(" AND v.day >= ?", filter.from).addIf(" AND v.day <= ?", filter.to);
        condition.addIf(" AND v.currency = ?", filter.currency);
        if (paid) {
            condition.add("? AND ?", paid->stretch.bounds("v.seq"), paid->condition);
        }
    }

    std::optional<MerchantId> merchant;
    std::optional<PaidOrders> paid;
    Sql condition;
};

constexpr SqlText vouchersWithStandings = "vouchers v STRAIGHT_JOIN standings s ON s.seq = v.seq";

Sql ofKindInState(std::string_view kind, const Filter& filter) {
    return Sql("v.kind = ?", kind).addIf(" AND s.state = ?", filter.state);
}

/// `ofStandings` is the scan to take, if one narrows the list more than the vouchers' own.
Page<Seq> trackedSeqs(Connection& db, Sql basis, const std::optional<Scan>& ofStandings, const Filter& filter) {
    const auto [merchant, paid, condition] = TrackedCriteria(db, std::move(basis), filter);
    const SearchWords words(filter.text.value_or(""));
    if (!words.empty() && !filter.search && !filter.orderNo) {
        return searchText(db, words, {Sql(vouchersWithStandings), condition}, filter);
    }
    const bool byStanding = ofStandings && !filter.search && !filter.orderNo;
    const SqlText seq = byStanding ? SqlText("s.seq") : SqlText("v.seq");
    std::vector<Scan> scans;
    if (byStanding) {
        scans.push_back(*ofStandings);
    } else if (filter.search) {
        scans.push_back(
            {Sql("vouchers v FORCE INDEX (PRIMARY)"), Sql("v.seq IN (?)", vouchersKnownBy(db, *filter.search))});
    } else if (filter.orderNo) {
        scans.push_back({Sql("vouchers v FORCE INDEX (once)"), Sql("v.order_no = ?", filter.orderNo)});
    } else {
        scans.push_back({Sql("vouchers v FORCE INDEX (by_kind)"), Sql("v.kind = ?", filter.kind)});
        if (merchant) {
            scans.push_back({Sql("vouchers v FORCE INDEX (by_merchant)"), Sql("v.merchant_id = ?", merchant)});
        }
    }
    const Sql dated = seqsWithinDates(db, seq, filter);
    for (Scan& scan : scans) {
        scan.range.add("??", dated, paid ? paid->stretch.bounds(seq) : Sql());
    }
    const Window window(db, std::move(scans), seq, filter);
    Page<Seq> page = window.fetch(
        Sql("SELECT ? FROM ? STRAIGHT_JOIN ? ON v.seq = s.seq WHERE ?", Sql(seq), window.table(),
            byStanding ? Sql("vouchers v") : Sql("standings s"), condition),
        [](Result& row) { return row.take<Seq>(); }, &Seq::value);
    keepWithText(db, words, page.rows);
    return page;
}

/// One page of two lists together. It reaches only as far as both of theirs do.
Page<Seq> mergedPage(Page<Seq> page, const Page<Seq>& other, const Filter& filter) {
    const auto before = [&](Seq left, Seq right) { return filter.descending ? left > right : left < right; };
    if (other.next && (!page.next || before(Seq(numberCursor(*other.next)), Seq(numberCursor(*page.next))))) {
        page.next = other.next;
    }
    page.rows.insert(page.rows.end(), other.rows.begin(), other.rows.end());
    if (page.next) {
        std::erase_if(page.rows, [&, end = Seq(numberCursor(*page.next))](Seq seq) { return before(end, seq); });
    }
    std::ranges::sort(page.rows, before);
    if (std::ssize(page.rows) > filter.limit) {
        page.rows.resize(filter.limit);
        page.next = std::to_string(page.rows.back().value);
    }
    return page;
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
    std::vector<Seq> worded;
    for (const auto& [seq, tracked] : found) {
        if (tracked.standing.exception || !tracked.standing.reason.empty() ||
            (tracked.voucher.byPlatform() && !tracked.voucher.memo.empty())) {
            worded.push_back(seq);
        }
    }
    const KeptMessages kept(db, worded);
    for (auto& [seq, tracked] : found) {
        kept.restore(tracked.standing);
        tracked.memo = kept.memo(seq, tracked.voucher.memo);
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
        throw Failure(Code::NotFound, Message::of("No %1 has the number %2.", Word(kind), quote(key.name.value)));
    }
    return {*voucher, decodePosting(voucher->posting), standingOf(db, voucher->seq), Message::verbatim(voucher->memo)};
}

Page<Tracked> listTracked(Connection& db, std::string_view kind, const Filter& filter) {
    Filter ofKind = filter;
    ofKind.kind = kind;
    const Scan inState{Sql("standings s FORCE INDEX (by_state)"), Sql("s.state = ?", filter.state)};
    const Page<Seq> page =
        trackedSeqs(db, ofKindInState(kind, filter), filter.state ? std::optional(inState) : std::nullopt, ofKind);
    return {findTracked(db, page.rows), page.next, page.searched};
}

std::optional<Page<Subtotal>> totalTracked(Connection& db, std::string_view kind, const Filter& filter) {
    if (filter.search || filter.text || filter.orderNo) {
        return std::nullopt;
    }
    std::vector<Sql> sums{Sql("SUM(v.amount)")};
    if (kind == kinds::order) {
        sums.emplace_back(
            Sql("SUM(IF(s.state IN (?, ?), v.amount, 0))", wordOf(OrderState::Paid), wordOf(OrderState::Refunded)));
        for (const SqlText member : {SqlText("refunded"), SqlText("charged_back")}) {
            // Most standings have neither, and need no parsing.
            sums.emplace_back(
                Sql(R"(SUM(IF(LOCATE('"?":', s.image), )"
                    "COALESCE(CAST(JSON_EXTRACT(CONVERT(s.image USING utf8mb4), '$.?') AS SIGNED), 0), 0))",
                    Sql(member), Sql(member)));
        }
    }
    const Sql condition("??", TrackedCriteria(db, ofKindInState(kind, filter), filter).condition,
                        seqsWithinDates(db, "v.seq", filter));
    return subtotalsOfStretch(db, lastSeqNow(db).value, filter, sums.size(), [&](const Sql& between) {
        return Sql("SELECT v.currency, COUNT(*), ? FROM ? WHERE v.seq ? AND ? GROUP BY v.currency", sums,
                   Sql(vouchersWithStandings), between, condition);
    });
}

Page<Tracked> listExceptions(Connection& db, const Filter& filter) {
    if (!SearchWords(filter.text.value_or("")).empty()) {
        const Page<Seq> page =
            trackedSeqs(db, Sql("s.exception <> ''").addIf(" AND s.exception = ?", filter.state), std::nullopt, filter);
        return {findTracked(db, page.rows), page.next, page.searched};
    }
    // The index is in order only within one state.
    Page<Seq> page;
    for (const std::string_view state : wordsOf<ExceptionState>()) {
        if (!filter.state || *filter.state == state) {
            const Sql inState("s.exception = ?", state);
            const Scan scan{Sql("standings s FORCE INDEX (by_exception)"), inState};
            page = mergedPage(std::move(page), trackedSeqs(db, inState, scan, filter), filter);
        }
    }
    return {findTracked(db, page.rows), page.next};
}

std::int64_t countInState(Connection& db, std::string_view kind, LifeState state) {
    return db
        .value<std::int64_t>(Sql("SELECT COUNT(*) FROM standings s FORCE INDEX (by_state) STRAIGHT_JOIN vouchers v "
                                 "ON v.seq = s.seq WHERE s.state = ? AND v.kind = ?",
                                 state.word(), kind))
        .value();
}

bool paymentsAwaitOrders(Connection& db) {
    return db
        .query(Sql("SELECT 1 FROM standings s FORCE INDEX (by_state) STRAIGHT_JOIN vouchers v ON v.seq = s.seq "
                   "WHERE s.state = ? AND v.merchant_id = ? LIMIT 1",
                   wordOf(SuspenseState::InSuspense), platform))
        .next();
}

std::int64_t countOpenExceptions(Connection& db) {
    return db
        .value<std::int64_t>(Sql("SELECT COUNT(*) FROM standings WHERE exception = ?", wordOf(ExceptionState::Open)))
        .value();
}

} // namespace counterfoil::store
