#include "core/reports/coverage.h"

#include "core/model/shares.h"
#include "core/reports/ledger_month.h"
#include "core/reports/report.h"
#include "core/store/ledger/account_flows.h"
#include "core/store/ledger/entries.h"
#include "core/store/ledger/holdings.h"

namespace counterfoil::reports {
namespace {

WideSum sumOfAccounts(const std::vector<std::pair<Account, WideSum>>& accounts) {
    WideSum sum = 0;
    for (const auto& [account, amount] : accounts) {
        sum += amount;
    }
    return sum;
}

/// One page holds it all.
store::Page<Row> coveragePage(store::Snapshot& snapshot, const Filter& filter) {
    store::Page<Row> page;
    for (const auto& [currency, coverage] : coverageOf(snapshot, filter.to)) {
        const auto add = [&page, unit = currency](const char* side, const char* item, const std::string& account,
                                                  WideSum sum) {
            page.rows.push_back({side, item, account, std::string(unit.code()), Amount(sum, unit)});
        };
        for (const auto& [account, sum] : coverage.held) {
            add("holds", "", account.key.name.value, sum);
        }
        add("holds", "total_held", "", coverage.holds());
        add("owes", "owed_to_merchants", "", coverage.owedToMerchants);
        for (const auto& [account, sum] : coverage.owed) {
            add("owes", "", account.key.name.value, sum);
        }
        add("owes", "total_owed", "", coverage.owes());
        add("", coverage.holds() < coverage.owes() ? "shortfall" : "surplus", "", coverage.holds() - coverage.owes());
        if (coverage.owedByMerchants != 0) {
            add("", "owed_by_merchants", "", coverage.owedByMerchants);
        }
    }
    return page;
}

} // namespace

WideSum Coverage::holds() const {
    return sumOfAccounts(held);
}

WideSum Coverage::owes() const {
    return owedToMerchants + sumOfAccounts(owed);
}

std::map<Currency, Coverage> coverageOf(store::Snapshot& snapshot, std::optional<Date> day) {
    const std::map<AccountId, Account> accounts = platformAccounts(snapshot.db);
    Holdings holdings = store::allHoldings(snapshot.db);
    std::unordered_map<AccountId, store::Turnover> since;
    // The present is at hand, so the past is that less what has happened since.
    if (day && *day < snapshot.today()) {
        const Filter later{.from = *day + std::chrono::days(1)};
        std::vector<AccountId> ids;
        ids.reserve(accounts.size());
        for (const auto& [id, account] : accounts) {
            ids.push_back(id);
        }
        since = store::turnoverOf(snapshot.db, ids, later);
        for (const auto& [key, flow] :
             store::flowsThrough(snapshot, {store::merchantsAccounts}, store::FlowsBy::Merchant, later)) {
            holdings[{key.merchant, key.currency}].total -= flow.net();
        }
    }
    std::map<Currency, Coverage> coverages{{snapshot.book.currency, {}}};
    for (const auto& [id, account] : accounts) {
        const WideSum balance = account.balance.minor() - since[id].credit + since[id].debit;
        if (account.type == AccountType::Asset) {
            coverages[account.currency].held.emplace_back(account, -balance);
        } else if (account.type == AccountType::Liability && account.key != sharesAccount()) {
            coverages[account.currency].owed.emplace_back(account, balance);
        }
    }
    for (const auto& [owner, holding] : holdings) {
        if (holding.total > 0) {
            coverages[owner.second].owedToMerchants += holding.total;
        } else if (holding.total < 0) {
            coverages[owner.second].owedByMerchants -= holding.total;
        }
    }
    return coverages;
}

extern const Report coverageReport{"coverage",
                                   "Coverage",
                                   Permission::Read,
                                   {"to"},
                                   {column::identifying(column::word("side")),
                                    column::identifying(column::word("item")),
                                    column::identifying(column::account("account")),
                                    column::identifying(column::id("currency")), column::amount("amount")},
                                   coveragePage};

} // namespace counterfoil::reports
