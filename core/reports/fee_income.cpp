#include "core/model/kinds.h"
#include "core/model/provider.h"
#include "core/reports/ledger_month.h"
#include "core/reports/report.h"
#include "core/store/ledger/account_flows.h"
#include "core/store/ledger/accounts.h"
#include "core/store/ledger/merchants.h"

#include <algorithm>

namespace counterfoil::reports {
namespace {

constexpr int mostMonthsOnPage = 12;

struct FeeFigures {
    WideSum payments = 0;
    WideSum charged = 0;
    WideSum returned = 0;
    WideSum costs = 0;
};

struct FeeAccounts {
    AccountId fees;
    AccountId costs;
    /// Those two, and the channels'.
    std::vector<AccountId> all;
};

FeeAccounts feeAccountsOf(store::Connection& db) {
    FeeAccounts accounts{store::requireAccount(db, platformAccount("fees")).id,
                         store::requireAccount(db, platformAccount("channel_costs")).id};
    accounts.all = {accounts.fees, accounts.costs};
    for (const auto& [id, account] : platformAccounts(db)) {
        if (isClearingAccount(account.key)) {
            accounts.all.push_back(id);
        }
    }
    return accounts;
}

/// A provider bills the platform, so its fees are shared out by what each merchant took through that channel. The
/// running sum is what is rounded, so that the shares add up.
void shareOut(WideSum cost, const std::map<MerchantId, WideSum>& takings, std::map<MerchantId, FeeFigures>& figures) {
    WideSum whole = 0;
    for (const auto& [merchant, taken] : takings) {
        whole += taken;
    }
    WideSum counted = 0;
    WideSum given = 0;
    for (const auto& [merchant, taken] : takings) {
        counted += taken;
        const WideSum due = cost * counted / whole;
        figures[merchant].costs += due - given;
        given = due;
    }
    figures[platform].costs -= given;
}

std::map<MerchantId, FeeFigures> feeFiguresOf(store::Snapshot& snapshot, const FeeAccounts& accounts,
                                              const Filter& days) {
    std::map<MerchantId, FeeFigures> figures;
    std::map<AccountId, WideSum> billed;
    std::map<AccountId, std::map<MerchantId, WideSum>> takings;
    for (const auto& [key, flow] : store::flowsThrough(snapshot, accounts.all, store::FlowsBy::Merchant, days)) {
        if (key.account == accounts.fees) {
            figures[key.merchant].charged += flow.credit;
            figures[key.merchant].returned += flow.debit;
        } else if (key.account == accounts.costs) {
            figures[key.merchant].costs -= flow.net();
        } else if (key.kind == kinds::channelFees) {
            billed[key.account] += flow.net();
        } else if (key.kind == kinds::payment && flow.debit > 0) {
            takings[key.account][key.merchant] += flow.debit;
            figures[key.merchant].payments += flow.debit;
        }
    }
    for (const auto& [channel, cost] : billed) {
        shareOut(cost, takings[channel], figures);
    }
    std::erase_if(figures, [](const auto& one) {
        const FeeFigures& sums = one.second;
        return sums.payments == 0 && sums.charged == 0 && sums.returned == 0 && sums.costs == 0;
    });
    return figures;
}

std::vector<Row> rowsOfMonth(store::Snapshot& snapshot, Month month, const std::map<MerchantId, FeeFigures>& figures) {
    std::vector<MerchantId> ids;
    ids.reserve(figures.size());
    for (const auto& [id, sums] : figures) {
        ids.push_back(id);
    }
    std::vector<Merchant> merchants = store::findMerchants(snapshot.db, ids);
    std::ranges::sort(merchants, {}, &Merchant::code);
    const Currency currency = snapshot.book.currency;
    std::vector<Row> rows;
    rows.reserve(merchants.size());
    for (const Merchant& merchant : merchants) {
        const auto& [payments, charged, returned, costs] = figures.at(merchant.id);
        rows.push_back({formatMonth(month), merchant.code.value, std::string(currency.code()),
                        Amount(payments, currency), Amount(charged, currency), Amount(returned, currency),
                        Amount(charged - returned, currency), Amount(costs, currency),
                        Amount(charged - returned - costs, currency)});
    }
    return rows;
}

/// A page holds whole months.
store::Page<Row> feeIncomePage(store::Snapshot& snapshot, const Filter& filter) {
    const auto only = store::merchantIn(snapshot.db, filter);
    const Date first = std::max(filter.from.value_or(Date::min()), snapshot.book.start);
    const Date last = std::min(filter.to.value_or(Date::max()), snapshot.today());
    Month month = monthOf(first);
    if (filter.after) {
        const auto done = parseMonth(*filter.after);
        if (!done) {
            store::refuseCursor();
        }
        month = *done + std::chrono::months(1);
    }
    const FeeAccounts accounts = feeAccountsOf(snapshot.db);
    store::Page<Row> page;
    for (int months = 0; month <= monthOf(last); month += std::chrono::months(1)) {
        if (std::ssize(page.rows) >= filter.limit || months == mostMonthsOnPage) {
            page.next = formatMonth(month - std::chrono::months(1));
            break;
        }
        auto figures = feeFiguresOf(
            snapshot, accounts, {.from = std::max(first, firstDayOf(month)), .to = std::min(last, lastDayOf(month))});
        std::erase_if(figures, [&](const auto& one) { return only && one.first != *only; });
        std::ranges::move(rowsOfMonth(snapshot, month, figures), std::back_inserter(page.rows));
        months += figures.empty() ? 0 : 1;
    }
    return page;
}

} // namespace

extern const Report feeIncomeReport{
    .name = "fee-income",
    .title = "Fee income",
    .readers = Permission::Read,
    .criteria = {"from", "to", "merchant"},
    .columns = {column::identifying(column::id("month")), column::identifying(column::merchant("merchant")),
                column::id("currency"), column::totalled(column::amount("payments")),
                column::totalled(column::amount("fees_charged")), column::totalled(column::amount("fees_returned")),
                column::totalled(column::amount("fee_income")), column::totalled(column::amount("channel_costs")),
                column::totalled(column::amount("margin"))},
    .page = feeIncomePage,
    .summaries = Summaries::Fresh};

} // namespace counterfoil::reports
