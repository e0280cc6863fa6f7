#include "core/reports/balances.h"
#include "core/reports/papers/trial_balance_sheet.h"
#include "core/reports/report.h"

namespace counterfoil::reports {
namespace {

/// Opening and closing are credits less debits, as a balance is everywhere else.
Row rowOfBalance(const BalanceLine& line) {
    constexpr std::array levels{"account", "merchants", "subtotal", "total"};
    const auto sum = [&line](WideSum minor) { return Amount(minor, line.currency); };
    const bool ofAccount = line.level == BalanceLevel::Account;
    return {ofAccount ? Cell(line.merchant.value) : Cell(),
            ofAccount ? Cell(line.account.value) : Cell(),
            line.type ? Cell(std::string(nameOf(*line.type))) : Cell(),
            std::string(line.currency.code()),
            sum(line.opening.net()),
            sum(line.period.debit),
            sum(line.period.credit),
            sum(line.closing.net()),
            line.ledgerCode,
            cellOf(line.title),
            sum(line.opening.debit),
            sum(line.opening.credit),
            sum(line.closing.debit),
            sum(line.closing.credit),
            sum(line.year.debit),
            sum(line.year.credit),
            levels.at(static_cast<std::size_t>(line.level))};
}

store::Page<Row> trialBalancePage(store::Snapshot& snapshot, const Filter& filter) {
    store::Page<BalanceLine> page = balanceLinesOf(snapshot, filter);
    if (foldsMerchants(filter)) {
        page.rows = groupedByCode(snapshot.db, std::move(page.rows));
    }
    return rowsOf(std::move(page), rowOfBalance);
}

/// The grouped view's own subtotals and totals must not be added in again.
std::optional<store::Page<store::Subtotal>> trialBalanceTotals(store::Snapshot& snapshot, const Filter& filter) {
    if (!foldsMerchants(filter)) {
        return std::nullopt;
    }
    store::Page<store::Subtotal> totals;
    for (std::int64_t rows = 0;
         const BalanceLine& line : groupedByCode(snapshot.db, balanceLinesOf(snapshot, filter).rows)) {
        ++rows;
        if (line.level == BalanceLevel::Total) {
            totals.rows.push_back(
                {line.currency,
                 std::exchange(rows, 0),
                 {line.opening.net(), line.period.debit, line.period.credit, line.closing.net(), line.opening.debit,
                  line.opening.credit, line.closing.debit, line.closing.credit, line.year.debit, line.year.credit}});
        }
    }
    return totals;
}

} // namespace

extern const Report trialBalanceReport{
    .name = "trial-balance",
    .title = "Trial balance",
    .readers = Permission::Read,
    .criteria = {"from", "to", "merchant", "account", "search", "view", "empty_rows"},
    .columns = {column::identifying(column::merchant("merchant")), column::identifying(column::account("account")),
                column::word("type"), column::identifying(column::id("currency")),
                column::totalled(column::balance("opening")), column::totalled(column::debit("debit")),
                column::totalled(column::credit("credit")), column::totalled(column::balance("closing")),
                column::identifying(column::id("gl_code")), column::title("title"),
                column::totalled(column::debit("opening_debit")), column::totalled(column::credit("opening_credit")),
                column::totalled(column::debit("closing_debit")), column::totalled(column::credit("closing_credit")),
                column::totalled(column::debit("year_debit")), column::totalled(column::credit("year_credit")),
                column::identifying(column::inSense("trial-balance", column::word("level")))},
    .page = trialBalancePage,
    .totals = trialBalanceTotals,
    .paper = papers::trialBalanceSheet};

} // namespace counterfoil::reports
