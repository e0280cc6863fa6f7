#pragma once

#include "core/model/voucher.h"
#include "core/store/engine/subtotals.h"

#include <unordered_map>

namespace counterfoil::store {

/// One line of an account's statement.
struct Entry {
    Seq seq;
    int line = 0;
    Date date;
    Money amount;
    Money balanceAfter;
    Epoch epoch;
    OrderNo orderNo;
    std::string kind;
    Instant postedAt;
    std::string memo;
};

/// The start of a query for readEntry. `rows` is `entries`, or some of its rows, under the name `e`.
Sql selectEntries(const Sql& rows);
Entry readEntry(Result& row);

/// In the order of posting. Uses the filter's dates.
Page<Entry> listEntries(Connection& db, AccountId account, const Filter& filter);

/// The count, debits and credits of one account's entries within the filter's dates.
std::vector<Subtotal> totalEntries(Connection& db, AccountId account, const Filter& filter);

struct Turnover {
    /// Credits less debits before the first day.
    WideSum opening = 0;
    WideSum debit = 0;
    WideSum credit = 0;
    /// From another first day.
    WideSum debitSince = 0;
    WideSum creditSince = 0;
};

/// Within the filter's dates, from the day summaries and the entries after them, so call it in a snapshot.
/// An account with no entries is left out.
std::unordered_map<AccountId, Turnover> turnoverOf(Connection& db, const std::vector<AccountId>& accounts,
                                                   const Filter& filter, Date since = {});

} // namespace counterfoil::store
