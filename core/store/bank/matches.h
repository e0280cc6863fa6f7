#pragma once

#include "core/model/bank.h"
#include "core/store/engine/page.h"

#include <unordered_map>

// A bank account's entries, and the lines that they are matched with.
namespace counterfoil::store {

/// Those from that day on which are not matched, in the order of posting.
std::vector<BankEntry> openEntriesSince(Connection& db, AccountId account, Date first);
/// Those of these vouchers.
std::vector<BankEntry> openEntriesOf(Connection& db, AccountId account, const std::vector<Seq>& vouchers);
/// Those of the vouchers that refer to these.
std::vector<BankEntry> openEntriesReferringTo(Connection& db, AccountId account, const std::vector<Seq>& vouchers);

/// The entries up to `day` that the bank did not have by then. One from before `first` counts only if it is matched.
std::vector<BankEntry> outstandingEntries(Connection& db, AccountId account, Date first, Date day);
/// The sum of the others from before `first`.
WideSum unmatchedSumBefore(Connection& db, AccountId account, Date first);

struct MatchedVouchers {
    Seq first;
    std::string voucherNo;
    std::int64_t count = 0;
};

std::unordered_map<BankLineId, MatchedVouchers> vouchersOfMatches(Connection& db,
                                                                  const std::vector<BankLineId>& matches);

// These need lockBank.

void insertMatches(Connection& db, const std::vector<MatchedEntry>& entries);

struct Unmatched {
    std::int64_t lines = 0;
    std::int64_t entries = 0;
};

/// Undoes the matches that these lines are in, for all their lines. The vouchers stay.
Unmatched deleteMatches(Connection& db, const std::vector<BankLine>& lines, bool leftToPeople);

} // namespace counterfoil::store
