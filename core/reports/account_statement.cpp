#include "core/model/kinds.h"
#include "core/model/stored_request.h"
#include "core/reports/report.h"
#include "core/store/ledger/accounts.h"
#include "core/store/ledger/kept_messages.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/statement.h"
#include "core/store/ledger/vouchers.h"
#include "core/values/message.h"
#include "core/values/problem.h"

namespace counterfoil::reports {
namespace {

Account accountOfStatement(store::Connection& db, const Filter& filter) {
    const MerchantId merchant = store::merchantIn(db, filter).value_or(platform);
    if (!filter.account && merchant == platform) {
        throw Failure(Code::InvalidRequest,
                      Message::of("An account statement needs an account, or a merchant for its balance."));
    }
    return store::requireAccount(db,
                                 filter.account ? AccountKey{merchant, *filter.account} : balanceAccountOf(merchant));
}

WideSum balanceInCursor(const std::string& digits) {
    constexpr std::size_t mostDigits = 36;
    const std::size_t first = digits.starts_with('-') ? 1 : 0;
    if (digits.size() > mostDigits || digits.find_first_not_of("0123456789", first) != std::string::npos) {
        store::refuseCursor();
    }
    return parseWideSum(digits);
}

/// Only manual vouchers have a summary on each line.
std::map<Seq, StoredRequest> manualRequestsOf(store::Connection& db, const std::vector<store::Entry>& entries) {
    std::vector<Seq> manual;
    for (const store::Entry& entry : entries) {
        if (entry.kind == kinds::manual) {
            manual.push_back(entry.seq);
        }
    }
    std::map<Seq, StoredRequest> requests;
    for (const Voucher& voucher :
         manual.empty() ? std::vector<Voucher>() : findVouchers(db, manual, store::Raw::With)) {
        requests.emplace(voucher.seq, storedRequestOf(voucher));
    }
    return requests;
}

/// Entries are in the order of their dates, so a row has the same balance whichever days are asked for, and the last is
/// the trial balance's. The cursor carries the balance from page to page, after the entry's own.
store::Page<Row> accountStatementPage(store::Snapshot& snapshot, const Filter& filter) {
    const Account account = accountOfStatement(snapshot.db, filter);
    const std::string currency(account.currency.code());
    Filter entriesFilter = filter;
    WideSum balance = 0;
    if (filter.after) {
        const std::size_t mark = filter.after->rfind(':');
        entriesFilter.after = filter.after->substr(0, mark);
        balance = balanceInCursor(filter.after->substr(mark + 1));
    } else {
        const store::Turnover turnover = store::turnoverOf(snapshot.db, {account.id}, filter)[account.id];
        balance = turnover.opening + (filter.descending ? turnover.credit - turnover.debit : 0);
    }

    store::Page<Row> page;
    const auto addOpening = [&] {
        page.rows.push_back(
            {{}, *filter.from, {}, {}, "opening", currency, {}, {}, Amount(balance, account.currency), {}, {}, {}});
    };
    if (filter.from && !filter.after && !filter.descending) {
        addOpening();
    }
    const auto entries = store::listEntriesByDate(snapshot.db, account.id, entriesFilter);
    const auto kept = store::KeptMessages::ofMemos(snapshot.db, entries.rows);
    const auto manual = manualRequestsOf(snapshot.db, entries.rows);
    for (const store::Entry& entry : entries.rows) {
        const auto request = manual.find(entry.seq);
        balance += filter.descending ? 0 : entry.amount.minor();
        page.rows.push_back({entry.seq.value, entry.date, voucherNumber(entry.epoch, entry.seq), entry.orderNo.value,
                             entry.kind, currency, Amount(std::max(-entry.amount, Money()), account.currency),
                             Amount(std::max(entry.amount, Money()), account.currency),
                             Amount(balance, account.currency), cellOf(kept.memo(entry.seq, entry.memo)),
                             entry.postedAt, request == manual.end() ? "" : request->second.summaryOfLine(entry.line)});
        balance -= filter.descending ? entry.amount.minor() : 0;
    }
    if (entries.next) {
        page.next = *entries.next + ':' + formatDecimal(balance, 0);
    } else if (filter.from && filter.descending) {
        addOpening();
    }
    return page;
}

std::optional<store::Page<store::Subtotal>> accountStatementTotals(store::Snapshot& snapshot, const Filter& filter) {
    const Account account = accountOfStatement(snapshot.db, filter);
    store::Page<store::Subtotal> totals{store::totalEntries(snapshot.db, account.id, filter)};
    if (filter.from) {
        // The row of the opening balance.
        totals.rows.push_back({account.currency, 1, {0, 0}});
    }
    return totals;
}

} // namespace

extern const Report accountStatementReport{
    "account-statement",
    "Account statement",
    Permission::Read,
    {"merchant", "account", "from", "to", "descending"},
    {column::identifying(column::serial("seq")), column::sortable(column::date("date")), column::id("voucher_no"),
     column::voucherKey("order_no"), column::word("kind"), column::id("currency"),
     column::totalled(column::debit("debit")), column::totalled(column::credit("credit")), column::balance("balance"),
     column::text("memo"), column::instant("posted_at"), column::text("summary")},
    accountStatementPage,
    {},
    {},
    Summaries::AsTheyAre,
    accountStatementTotals};

} // namespace counterfoil::reports
