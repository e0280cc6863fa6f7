#include "core/store/payouts/payouts.h"

#include "core/model/kinds.h"
#include "core/rules/payments/payout_reference.h"
#include "core/store/engine/script.h"
#include "core/store/payouts/bank_details.h"

#include <algorithm>
#include <unordered_set>

namespace counterfoil::store {
namespace {

/// `start` is the first table, as `x`, and has the column `seq`.
Sql selectPayouts(SqlText start) {
    return Sql("SELECT v.seq, v.merchant_id, v.order_no, m.code, v.day, v.amount, v.memo, l.run_id, s.state, "
               "COALESCE(l.holder, p.holder), COALESCE(l.masked, p.masked), COALESCE(l.bank, p.bank), "
               "COALESCE(l.number, p.number), COALESCE(l.changed_at, p.changed_at) FROM ? "
               "STRAIGHT_JOIN vouchers v FORCE INDEX (PRIMARY) ON v.seq = x.seq "
               "STRAIGHT_JOIN standings s FORCE INDEX (PRIMARY) ON s.seq = x.seq "
               "STRAIGHT_JOIN merchants m ON m.id = v.merchant_id LEFT JOIN payout_run_lines l ON l.seq = x.seq "
               "LEFT JOIN bank_details p ON p.merchant_id = v.merchant_id AND p.account = 'balance' WHERE v.kind = ?",
               Sql(start), kinds::payout);
}

Sql selectPayoutsOf(RunId run) {
    return selectPayouts("payout_run_lines x FORCE INDEX (by_run)").add(" AND x.run_id = ?", run);
}

auto payoutReader(const BookInfo& book) {
    return [&book](Result& row) {
        BankPayout payout;
        row.read(payout.seq, payout.key.merchant, payout.key.name, payout.merchantCode, payout.date, payout.amount,
                 payout.memo, payout.run);
        payout.state = storedAs<PayoutState>(row.take<std::string>());
        payout.payee = readBankDetails(row);
        payout.reference = rules::payoutReference(book, payout.merchantCode, payout.key.name);
        return payout;
    };
}

} // namespace

std::vector<BankPayout> waitingPayouts(Connection& db, const BookInfo& book) {
    return db.all(selectPayouts("standings x FORCE INDEX (by_state)")
                      .add(" AND x.state = ? ORDER BY x.seq", wordOf(PayoutState::Requested)),
                  payoutReader(book));
}

std::vector<BankPayout> findPayouts(Connection& db, const BookInfo& book, const std::vector<Seq>& seqs) {
    std::vector<BankPayout> found = allMatches(
        db, selectPayouts("standings x FORCE INDEX (PRIMARY)").add(" AND x.seq IN "), seqs, payoutReader(book));
    std::ranges::sort(found, {}, &BankPayout::seq);
    const auto repeats = std::ranges::unique(found, {}, &BankPayout::seq);
    found.erase(repeats.begin(), repeats.end());
    return found;
}

std::vector<BankPayout> payoutsOfRun(Connection& db, const BookInfo& book, RunId run) {
    return db.all(selectPayoutsOf(run).add(" ORDER BY x.seq"), payoutReader(book));
}

Page<BankPayout> listPayoutsOfRun(Connection& db, const BookInfo& book, RunId run, const Filter& filter) {
    Sql select = selectPayoutsOf(run).addIf(" AND s.state = ?", filter.state);
    orderByNumber(select, "x.seq", filter);
    return fetchPage(db, select, filter.limit, payoutReader(book),
                     [](const BankPayout& last) { return std::to_string(last.seq.value); });
}

std::vector<BankPayout> findPayoutsByReference(Connection& db, const BookInfo& book,
                                               const std::vector<std::string>& references) {
    if (references.empty()) {
        return {};
    }
    const auto seqs = allMatches(db, Sql("SELECT seq FROM payout_references WHERE reference IN "), references,
                                 [](Result& row) { return row.take<Seq>(); });
    std::vector<BankPayout> found = findPayouts(db, book, seqs);
    std::unordered_set<std::string_view> missing(references.begin(), references.end());
    for (const BankPayout& payout : found) {
        missing.erase(payout.reference);
    }
    if (!missing.empty()) {
        std::ranges::copy_if(waitingPayouts(db, book), std::back_inserter(found),
                             [&](const BankPayout& payout) { return missing.contains(payout.reference); });
    }
    return found;
}

void rememberReferences(Connection& db, const std::vector<BankPayout>& payouts) {
    Script script(db);
    Insert rows(script, Sql("INSERT IGNORE INTO payout_references (reference, seq) VALUES "));
    for (const BankPayout& payout : payouts) {
        rows.row(payout.reference, payout.seq);
    }
    rows.finish();
    script.run();
}

} // namespace counterfoil::store
