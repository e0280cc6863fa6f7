#include "core/reports/report.h"
#include "core/store/ledger/accounts.h"
#include "core/store/ledger/kept_messages.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/statement.h"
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
            {{}, *filter.from, {}, {}, "opening", currency, {}, {}, Amount(balance, account.currency), {}, {}});
    };
    if (filter.from && !filter.after && !filter.descending) {
        addOpening();
    }
    const auto entries = store::listEntriesByDate(snapshot.db, account.id, entriesFilter);
    const auto kept = store::KeptMessages::ofMemos(snapshot.db, entries.rows);
    for (const store::Entry& entry : entries.rows) {
        balance += filter.descending ? 0 : entry.amount.minor();
        page.rows.push_back({entry.seq.value, entry.date, voucherNumber(entry.epoch, entry.seq), entry.orderNo.value,
                             entry.kind, currency, Amount(std::max(-entry.amount, Money()), account.currency),
                             Amount(std::max(entry.amount, Money()), account.currency),
                             Amount(balance, account.currency), cellOf(kept.memo(entry.seq, entry.memo)),
                             entry.postedAt});
        balance -= filter.descending ? entry.amount.minor() : 0;
    }
    if (entries.next) {
        page.next = *entries.next + ':' + formatDecimal(balance, 0);
    } else if (filter.from && filter.descending) {
        addOpening();
    }
    return page;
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
     column::text("memo"), column::instant("posted_at")},
    accountStatementPage};

} // namespace counterfoil::reports
