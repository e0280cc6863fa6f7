#include "core/reports/balances.h"

#include "core/reports/ledger_month.h"
#include "core/store/ledger/accounts.h"
#include "core/store/ledger/entries.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/names.h"
#include "core/values/month.h"

#include <algorithm>

namespace counterfoil::reports {
namespace {

store::Sides onOneSide(WideSum balance) {
    return {std::max<WideSum>(-balance, 0), std::max<WideSum>(balance, 0)};
}

void addSides(store::Sides& sum, const store::Sides& more) {
    sum.debit += more.debit;
    sum.credit += more.credit;
}

void addFigures(BalanceLine& sum, const BalanceLine& more) {
    for (const auto part : {&BalanceLine::opening, &BalanceLine::period, &BalanceLine::year, &BalanceLine::closing}) {
        addSides(sum.*part, more.*part);
    }
}

void strikeBalances(BalanceLine& line) {
    line.opening = onOneSide(line.opening.net());
    line.closing = onOneSide(line.opening.net() + line.period.net());
}

bool hasNoFigure(const BalanceLine& line) {
    return line.opening.net() == 0 && line.period.debit + line.period.credit + line.year.debit + line.year.credit == 0;
}

Date yearStartOf(const store::Snapshot& snapshot, const Filter& filter) {
    return Date(monthOf(filter.to.value_or(snapshot.today())).year() / 1 / 1);
}

/// "Tea House (tea) — Wallet (wallet)", for a line that has no other column to say whose it is.
Message fullTitleOf(const MerchantCode& merchant, const AccountName& account, const Names& names) {
    const auto withCode = [&names](const Nameable& thing) {
        const Message name = names.of(thing);
        return name.empty() ? Message::verbatim(thing.code)
                            : Message::list({name, Message::verbatim('(' + thing.code + ')')}, " ");
    };
    const Message own = withCode(Nameable::account(merchant, account));
    return merchant.value.empty() ? own : Message::list({withCode(Nameable::merchant(merchant)), own}, " — ");
}

std::vector<BalanceLine> linesOfAccounts(store::Snapshot& snapshot, const std::vector<store::ListedAccount>& accounts,
                                         const Filter& filter) {
    std::vector<AccountId> ids;
    std::vector<Nameable> things;
    ids.reserve(accounts.size());
    things.reserve(2 * accounts.size());
    for (const auto& [account, merchant] : accounts) {
        ids.push_back(account.id);
        things.push_back(Nameable::account(merchant, account.key.name));
        things.push_back(Nameable::merchant(merchant));
    }
    auto turnovers = store::turnoverOf(snapshot.db, ids, filter, yearStartOf(snapshot, filter));
    const Names names = store::namesOf(snapshot.db, things);
    const std::string merchantsCode = merchantsLedgerAccount(snapshot.db).glCode;
    std::vector<BalanceLine> lines;
    lines.reserve(accounts.size());
    for (const auto& [account, merchant] : accounts) {
        const store::Turnover& turnover = turnovers[account.id];
        lines.push_back({.currency = account.currency,
                         .ledgerCode = account.key.merchant == platform ? account.glCode : merchantsCode,
                         .merchant = merchant,
                         .account = account.key.name,
                         .type = account.type,
                         .title = filter.view ? fullTitleOf(merchant, account.key.name, names)
                                              : names.of(Nameable::account(merchant, account.key.name)),
                         .opening = onOneSide(turnover.opening),
                         .period = {turnover.debit, turnover.credit},
                         .year = {turnover.debitSince, turnover.creditSince}});
        strikeBalances(lines.back());
    }
    return lines;
}

/// One for each currency, from the day summaries, so it takes no longer for a million accounts than for one.
std::vector<BalanceLine> linesForMerchants(store::Snapshot& snapshot, const Filter& filter) {
    const Account together = merchantsLedgerAccount(snapshot.db);
    const Nameable thing = Nameable::account({}, together.key.name);
    const Message title = store::namesOf(snapshot.db, {thing}).of(thing);
    const Date yearStart = yearStartOf(snapshot, filter);
    std::map<Currency, BalanceLine> sums{{snapshot.book.currency, {}}};
    for (const auto& [key, flow] : store::flowsOf(snapshot, store::FlowDetail::Book, {.to = filter.to})) {
        if (!key.ofPlatformAccount()) {
            BalanceLine& sum = sums[key.currency];
            addSides(filter.from && key.day < *filter.from ? sum.opening : sum.period, flow);
            addSides(sum.year, key.day >= yearStart ? store::Sides(flow) : store::Sides());
        }
    }
    std::vector<BalanceLine> lines;
    lines.reserve(sums.size());
    for (const auto& [currency, sum] : sums) {
        lines.push_back(
            {.level = BalanceLevel::Merchants, .currency = currency, .ledgerCode = together.glCode, .title = title});
        addFigures(lines.back(), sum);
        strikeBalances(lines.back());
    }
    return lines;
}

std::vector<BalanceLine> foldedLines(store::Snapshot& snapshot, const Filter& filter) {
    std::vector<store::ListedAccount> accounts;
    for (const auto& [id, account] : platformAccounts(snapshot.db)) {
        accounts.push_back({account, {}});
    }
    std::vector<BalanceLine> lines = linesForMerchants(snapshot, filter);
    std::ranges::move(linesOfAccounts(snapshot, accounts, filter), std::back_inserter(lines));
    return lines;
}

} // namespace

bool foldsMerchants(const Filter& filter) {
    return filter.view == groupedView && !filter.merchant && !filter.account && !filter.search;
}

store::Page<BalanceLine> balanceLinesOf(store::Snapshot& snapshot, const Filter& filter) {
    requireOneOf("view", filter.view, {groupedView, merchantsView});
    requireOneOf("empty_rows", filter.emptyRows, {"show", "hide"});
    store::Page<BalanceLine> page;
    if (foldsMerchants(filter)) {
        page.rows = foldedLines(snapshot, filter);
    } else {
        auto accounts = store::listAccounts(snapshot.db, store::merchantIn(snapshot.db, filter), filter);
        if (filter.view == merchantsView) {
            std::erase_if(accounts.rows, [](const auto& listed) { return listed.account.key.merchant == platform; });
        }
        page = {linesOfAccounts(snapshot, accounts.rows, filter), std::move(accounts.next)};
    }
    if (filter.emptyRows ? filter.emptyRows == "hide" : filter.view.has_value()) {
        std::erase_if(page.rows, hasNoFigure);
    }
    return page;
}

std::vector<BalanceLine> groupedByCode(store::Connection& db, std::vector<BalanceLine> lines) {
    std::ranges::stable_sort(lines, {}, [](const BalanceLine& line) {
        return std::tuple(line.currency, line.ledgerCode.empty(), std::string_view(line.ledgerCode));
    });
    std::vector<BalanceLine> grouped;
    BalanceLine total;
    for (auto first = lines.begin(); first != lines.end();) {
        const auto end = std::find_if(first, lines.end(), [first](const BalanceLine& line) {
            return line.currency != first->currency || line.ledgerCode != first->ledgerCode;
        });
        const Nameable code = Nameable::ledgerCode(first->ledgerCode);
        const Message name =
            code.code.empty() ? Message::of("With no general-ledger code") : store::namesOf(db, {code}).of(code);
        BalanceLine subtotal{.level = BalanceLevel::Subtotal,
                             .currency = first->currency,
                             .ledgerCode = code.code,
                             .title = name.empty() ? Message::of("Subtotal") : Message::of("%1 (subtotal)", name)};
        std::for_each(first, end, [&subtotal](const BalanceLine& line) { addFigures(subtotal, line); });
        strikeBalances(subtotal);
        addFigures(total, subtotal);
        grouped.push_back(subtotal);
        grouped.insert(grouped.end(), std::make_move_iterator(first), std::make_move_iterator(end));
        if (end == lines.end() || end->currency != subtotal.currency) {
            total.level = BalanceLevel::Total;
            total.currency = subtotal.currency;
            total.title = Message::of("Total (%1)", subtotal.currency.code());
            grouped.push_back(std::exchange(total, {}));
        }
        first = end;
    }
    return grouped;
}

} // namespace counterfoil::reports
