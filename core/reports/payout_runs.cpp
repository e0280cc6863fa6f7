#include "core/reports/report.h"
#include "core/store/ledger/accounts.h"
#include "core/store/ledger/merchants.h"
#include "core/store/payouts/bank_details.h"
#include "core/store/payouts/payouts.h"
#include "core/store/payouts/runs.h"
#include "core/store/payouts/schedules.h"
#include "core/values/problem.h"

namespace counterfoil::reports {
namespace {

store::Page<Row> payoutRunsPage(store::Snapshot& snapshot, const Filter& filter) {
    const Currency currency = snapshot.book.currency;
    const std::map<AccountName, BankSheet> sheets = store::allBankSheets(snapshot.db);
    return rowsOf(store::listRuns(snapshot.db, filter), [&](const PayoutRun& run) -> Row {
        const auto sheet = run.sheet || !sheets.contains(run.account) ? run.sheet : sheets.at(run.account);
        const auto& save = run.lastSave;
        return {run.id.value,
                run.approvedAt,
                run.account.value,
                run.count,
                std::string(currency.code()),
                Amount(run.amount, currency),
                std::string(wordOf(run.state())),
                run.waiting,
                save ? save->number : 0,
                save ? Cell(save->at) : Cell(),
                save ? Cell(save->by) : Cell(),
                run.approvedBy,
                run.reference,
                std::string(sheet ? wordOf(sheet->file) : "")};
    });
}

store::Page<Row> runPayoutsPage(store::Snapshot& snapshot, const Filter& filter) {
    const auto id = parseInteger(filter.search.value_or(""));
    if (!id) {
        throw Failure(Code::InvalidRequest, Message::of("Give the run's id as the search."));
    }
    const RunId run = store::requireRun(snapshot.db, RunId(*id)).id;
    const Currency currency = snapshot.book.currency;
    return rowsOf(store::listPayoutsOfRun(snapshot.db, snapshot.book, run, filter),
                  [&](const BankPayout& payout) -> Row {
                      const BankDetails& payee = payout.payee.value();
                      return {payout.seq.value,
                              payout.merchantCode.value,
                              payout.key.name.value,
                              std::string(currency.code()),
                              Amount(payout.amount, currency),
                              std::string(wordOf(payout.state)),
                              payee.holder,
                              payee.masked,
                              payee.bank,
                              payout.reference};
                  });
}

store::Page<Row> payeesPage(store::Snapshot& snapshot, const Filter& filter) {
    store::Page<Merchant> page = store::listMerchants(snapshot.db, filter);
    const auto settlements = store::settlementsOf(snapshot.db, page.rows);
    const Currency currency = snapshot.book.currency;
    return rowsOf(std::move(page), [&](const Merchant& merchant) -> Row {
        const auto& [payee, schedule] = settlements.at(merchant.id);
        const BankDetails shown = payee.value_or(BankDetails());
        return {merchant.code.value,
                shown.holder,
                shown.masked,
                shown.bank,
                payee ? Cell(payee->changedAt) : Cell(),
                std::string(wordOf(schedule.terms.period)),
                Amount(schedule.terms.minimum, currency),
                Amount(schedule.terms.keep, currency),
                cellOf(schedule.dueOn)};
    });
}

/// The platform has a handful, so they are one page.
store::Page<Row> payingAccountsPage(store::Snapshot& snapshot, const Filter& /*filter*/) {
    std::map<AccountName, BankDetails> accounts = store::platformsBankDetails(snapshot.db);
    const std::map<AccountName, BankSheet> sheets = store::allBankSheets(snapshot.db);
    accounts.try_emplace(AccountName("bank"));
    for (const auto& [name, sheet] : sheets) {
        accounts.try_emplace(name);
    }
    store::Page<Row> page;
    page.rows.reserve(accounts.size());
    for (const auto& [name, details] : accounts) {
        const Account account = store::requireAccount(snapshot.db, {platform, name});
        page.rows.push_back({name.value, details.masked, details.bank, std::string(account.currency.code()),
                             Amount(-account.balance, account.currency),
                             Amount(store::waitingInRuns(snapshot.db, name), account.currency),
                             sheets.contains(name) ? Cell(std::ssize(sheets.at(name).columns)) : Cell()});
    }
    return page;
}

} // namespace

extern const Report payoutRunsReport{
    "payout-runs",
    "Payout runs",
    Permission::Read,
    {"account", "state", "search", "descending"},
    {column::sortable(column::identifying(column::serial("id"))), column::instant("approved_at"),
     column::account("account"), column::integer("payout_count"), column::id("currency"),
     column::totalled(column::amount("amount")), column::inSense("runs", column::toned("state")),
     column::integer("without_result"), column::integer("saves"), column::instant("saved_at"), column::user("saved_by"),
     column::user("approved_by"), column::id("run_reference"), column::word("sheet")},
    payoutRunsPage,
    wordsOf<RunState>()};

extern const Report runPayoutsReport{"run-payouts",
                                     "Payouts of a run",
                                     Permission::Read,
                                     {"search", "state", "descending"},
                                     {column::sortable(column::identifying(column::serial("seq"))),
                                      column::merchant("merchant"), column::voucherKey("order_no"),
                                      column::id("currency"), column::totalled(column::amount("amount")),
                                      column::toned("state"), column::text("payee_name"), column::id("payee_account"),
                                      column::id("payee_bank"), column::id("payout_reference")},
                                     runPayoutsPage,
                                     wordsOf<PayoutState>()};

extern const Report payeesReport{"payees",
                                 "Payees and schedules",
                                 Permission::Read,
                                 {"merchant", "search"},
                                 {column::identifying(column::merchant("merchant")), column::text("payee_name"),
                                  column::id("payee_account"), column::id("payee_bank"), column::instant("changed_at"),
                                  column::inSense("settle", column::word("settle")), column::amount("minimum"),
                                  column::amount("keep"), column::date("due_on")},
                                 payeesPage};

extern const Report payingAccountsReport{"paying-accounts",
                                         "Paying accounts",
                                         Permission::Read,
                                         {},
                                         {column::identifying(column::account("account")), column::id("bank_number"),
                                          column::id("bank_code"), column::id("currency"),
                                          column::amount("bank_balance"), column::amount("in_runs"),
                                          column::integer("sheet_columns")},
                                         payingAccountsPage};

} // namespace counterfoil::reports
