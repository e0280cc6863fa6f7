#include "core/reports/merchant_statement.h"

#include "core/reports/report.h"
#include "core/rules/engine/kinds.h"
#include "core/store/ledger/accounts.h"
#include "core/store/ledger/held_days.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/summaries.h"

#include <algorithm>
#include <numeric>

namespace counterfoil::reports {
namespace {

/// An undoing counts under the heading of what it undid.
rules::Heading headingOfKind(std::string_view kind) {
    if (kind.starts_with(store::undoingPrefix)) {
        kind.remove_prefix(store::undoingPrefix.size());
    }
    return rules::traitsOf(kind).heading;
}

/// What a day did to the sum of a merchant's accounts.
struct StatementDay {
    std::int64_t vouchers = 0;
    std::array<WideSum, static_cast<std::size_t>(rules::Heading::Other) + 1> changes{};
    WideSum fees = 0;
    WideSum shares = 0;
    WideSum sharesReturned = 0;

    WideSum under(rules::Heading heading) const { return changes.at(static_cast<std::size_t>(heading)); }
    WideSum& ofKind(std::string_view kind) { return changes.at(static_cast<std::size_t>(headingOfKind(kind))); }
    WideSum net() const { return std::accumulate(changes.begin(), changes.end(), fees); }
};

using StatementDays = std::map<MerchantId, std::map<Currency, std::map<Date, StatementDay>>>;

StatementDays statementDays(const store::Flows& flows, AccountId fees, std::optional<AccountId> shares) {
    StatementDays days;
    for (const auto& [key, flow] : flows) {
        StatementDay& day = days[key.merchant][key.currency][key.day];
        day.vouchers += flow.vouchers;
        if (key.account == store::merchantsAccounts) {
            day.ofKind(key.kind) += flow.net();
        } else if (key.account == fees) {
            // The fee is shown apart, and the payment or refund in full.
            day.fees -= flow.net();
            day.ofKind(key.kind) += flow.net();
        } else if (key.account == shares) {
            (headingOfKind(key.kind) == rules::Heading::Payments ? day.shares : day.sharesReturned) -= flow.net();
        }
    }
    return days;
}

void addStatement(std::vector<StatementLine>& lines, const Merchant& merchant, Currency currency,
                  const std::map<Date, StatementDay>& days, const store::HeldDays& held, Date from) {
    const std::size_t before = lines.size();
    WideSum balance = 0;
    const auto addDay = [&](Date date, const StatementDay& day) {
        using enum rules::Heading;
        lines.push_back({merchant.code, date, currency, day.vouchers, balance, day.under(Payments), day.under(Refunds),
                         day.fees, day.under(Payouts), day.under(Other), day.shares, day.sharesReturned,
                         held.at(date)});
    };
    for (const auto& [date, day] : days) {
        if (date >= from) {
            addDay(date, day);
        }
        balance += day.net();
    }
    // A quiet merchant is still told what the platform holds for it.
    if (lines.size() == before) {
        addDay(from, {});
    }
}

Row rowOfStatement(const StatementLine& line) {
    Row row{line.merchant.value, line.date, std::string(line.currency.code()), line.vouchers};
    for (const WideSum sum : {line.opening, line.payments, line.refunds, line.fees, line.payouts, line.other,
                              line.closing(), line.shares, line.sharesReturned, line.held}) {
        row.emplace_back(Amount(sum, line.currency));
    }
    return row;
}

/// A page holds whole merchants, about a month of days each.
store::Page<Row> merchantStatementPage(store::Snapshot& snapshot, const Filter& filter) {
    const auto merchants =
        filter.merchant ? store::Page<Merchant>{{store::requireMerchant(snapshot.db, *filter.merchant)}}
                        : store::listMerchants(snapshot.db, {.after = filter.after, .limit = 1 + filter.limit / 30});
    return rowsOf(store::Page<StatementLine>{statementLinesOf(snapshot, merchants.rows, filter), merchants.next},
                  rowOfStatement);
}

} // namespace

std::vector<StatementLine> statementLinesOf(store::Snapshot& snapshot, const std::vector<Merchant>& merchants,
                                            const Filter& dates) {
    std::vector<MerchantId> ids;
    std::ranges::transform(merchants, std::back_inserter(ids), &Merchant::id);
    const Date from = dates.from.value_or(snapshot.book.start);
    const auto held = store::heldInBalances(snapshot.db, ids, from);
    const auto shares = store::findAccount(snapshot.db, sharesAccount());
    StatementDays days =
        statementDays(store::flowsOf(snapshot, store::FlowDetail::MerchantAndKind, {.to = dates.to}, ids),
                      store::requireAccount(snapshot.db, platformAccount("fees")).id,
                      shares ? std::optional(shares->id) : std::nullopt);
    std::vector<StatementLine> lines;
    for (const Merchant& merchant : merchants) {
        for (const auto& [currency, inCurrency] : days[merchant.id]) {
            addStatement(lines, merchant, currency, inCurrency,
                         currency == snapshot.book.currency ? held.at(merchant.id) : store::HeldDays(), from);
        }
    }
    return lines;
}

extern const Report merchantStatementReport{
    "merchant-statement",
    "Merchant statement",
    Permission::Read,
    {"merchant", "from", "to"},
    {column::identifying(column::merchant("merchant")), column::identifying(column::date("date")),
     column::identifying(column::id("currency")), column::integer("vouchers"), column::balance("opening"),
     column::totalled(column::amount("payments")), column::totalled(column::amount("refunds")),
     column::totalled(column::amount("fees")), column::totalled(column::amount("payouts")),
     column::totalled(column::amount("other")), column::balance("closing"), column::totalled(column::amount("shares")),
     column::totalled(column::amount("shares_returned")), column::amount("held")},
    merchantStatementPage,
    {},
    {},
    Summaries::Fresh};

} // namespace counterfoil::reports
