#include "core/store/bank/matches.h"

#include "core/model/kinds.h"
#include "core/model/voucher.h"
#include "core/store/archive/removal.h"
#include "core/store/engine/script.h"
#include "core/store/ledger/packed_request.h"

#include <map>

namespace counterfoil::store {
namespace {

Sql entriesWithMatches() {
    return Sql("entries e FORCE INDEX (PRIMARY) LEFT JOIN bank_matches m "
               "ON m.account_id = e.account_id AND m.seq = e.seq AND m.line = e.line");
}

Sql selectBankEntries(AccountId account) {
    return Sql("SELECT e.seq, e.line, e.day, -e.amount, v.order_no, v.kind, v.memo, v.epoch, v.posting, "
               "IF(v.kind IN (?, ?), v.request, '') FROM ? "
               "STRAIGHT_JOIN vouchers v ON v.seq = e.seq WHERE e.account_id = ?",
               kinds::payoutPaid, kinds::payoutReturned, entriesWithMatches(), account);
}

BankEntry readBankEntry(Result& row) {
    BankEntry entry;
    row.read(entry.seq, entry.line, entry.date, entry.amount, entry.orderNo, entry.kind, entry.memo);
    entry.voucherNo = voucherNumber(row.take<Epoch>(), entry.seq);
    Posting posting = decodePosting(row.take<std::string>());
    entry.ref = posting.ref ? std::optional(posting.ref->seq) : std::nullopt;
    entry.numbers = std::move(posting.numbers);
    if (const auto packed = row.take<std::string>(); !packed.empty()) {
        const json::value result = json::parse(unpackRequest(packed));
        if (const json::value* reference = result.as_object().if_contains("bank_reference")) {
            entry.numbers.push_back(stringOf(*reference));
        }
    }
    return entry;
}

} // namespace

std::vector<BankEntry> openEntriesSince(Connection& db, AccountId account, Date first) {
    return db.all(selectBankEntries(account).add(" AND m.seq IS NULL AND e.day >= ? ORDER BY e.seq, e.line", first),
                  readBankEntry);
}

std::vector<BankEntry> openEntriesOf(Connection& db, AccountId account, const std::vector<Seq>& vouchers) {
    return allMatches(db, selectBankEntries(account).add(" AND m.seq IS NULL AND e.seq IN "), vouchers, readBankEntry);
}

std::vector<BankEntry> openEntriesReferringTo(Connection& db, AccountId account, const std::vector<Seq>& vouchers) {
    return openEntriesOf(db, account,
                         allMatches(db, Sql("SELECT seq FROM voucher_refs WHERE ref_seq IN "), vouchers,
                                    [](Result& row) { return row.take<Seq>(); }));
}

std::vector<BankEntry> outstandingEntries(Connection& db, AccountId account, Date first, Date day) {
    return db.all(selectBankEntries(account).add(
                      " AND e.day <= ? AND IF(m.seq IS NULL, e.day >= ?, m.cleared > ?) ORDER BY e.day, e.seq, e.line",
                      day, first, day),
                  readBankEntry);
}

WideSum unmatchedSumBefore(Connection& db, AccountId account, Date first) {
    return db
        .value<WideSum>(Sql("SELECT -SUM(e.amount) FROM ? WHERE e.account_id = ? AND e.day < ? AND m.seq IS NULL",
                            entriesWithMatches(), account, first))
        .value_or(0);
}

std::unordered_map<BankLineId, MatchedVouchers> vouchersOfMatches(Connection& db,
                                                                  const std::vector<BankLineId>& matches) {
    std::unordered_map<BankLineId, MatchedVouchers> found;
    forEachChunk(matches, [&](std::span<const BankLineId> some) {
        const Sql sql("SELECT m.match_id, m.first, m.vouchers, v.epoch FROM (SELECT match_id, MIN(seq) AS first, "
                      "COUNT(DISTINCT seq) AS vouchers FROM bank_matches WHERE match_id IN (?) GROUP BY match_id) AS m "
                      "STRAIGHT_JOIN vouchers v ON v.seq = m.first",
                      some);
        for (Result row = db.query(sql); row.next();) {
            MatchedVouchers& vouchers = found[row.take<BankLineId>()];
            row.read(vouchers.first, vouchers.count);
            vouchers.voucherNo = voucherNumber(row.take<Epoch>(), vouchers.first);
        }
    });
    return found;
}

void insertMatches(Connection& db, const std::vector<MatchedEntry>& entries) {
    Script script(db);
    Insert insert(script, Sql("INSERT INTO bank_matches VALUES "));
    for (const MatchedEntry& entry : entries) {
        insert.row(entry.account, entry.seq, entry.line, entry.match, entry.cleared);
    }
    insert.finish();
    script.run();
}

Unmatched deleteMatches(Connection& db, const std::vector<BankLine>& lines, bool leftToPeople) {
    std::set<BankLineId> matches;
    std::set<Date> days;
    for (const BankLine& line : lines) {
        if (line.match) {
            matches.insert(*line.match);
            days.insert(line.cleared.value());
        }
    }
    // No index has a line's match, but all the lines of one are cleared on the same day.
    std::vector<BankLineId> matched;
    for (Result row = db.query(Sql("SELECT id, match_id FROM bank_lines WHERE cleared IN (?)", days)); row.next();) {
        const auto line = row.take<BankLineId>();
        if (const auto match = row.take<std::optional<BankLineId>>(); match && matches.contains(*match)) {
            matched.push_back(line);
        }
    }
    Unmatched undone;
    forEachChunk(std::vector(matches.begin(), matches.end()), [&](std::span<const BankLineId> some) {
        undone.entries += removeRows(db, "bank_matches", Sql("match_id IN (?)", some));
    });
    forEachChunk(matched, [&](std::span<const BankLineId> some) {
        undone.lines += db.execute(
            Sql("UPDATE bank_lines SET state = ?, lead_kind = '', lead_subject = '', match_id = NULL, cleared = NULL, "
                "matched_by = '', left_to_people = ? WHERE id IN (?)",
                wordOf(BankLineState::Unmatched), leftToPeople, some));
    });
    return undone;
}

} // namespace counterfoil::store
